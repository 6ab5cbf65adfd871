/**
 * A worker's fixture that starts something anew for each file of tests, and closes the last one. Which files a worker
 * runs, and in what order, differs from run to run, so what one file leaves behind must not reach the next.
 */
export const perFile = (start) => [
  async ({ browserName: _ }, use) => {
    const current = {};
    await use(async ({ titlePath: [file] }) => {
      if (file !== current.file) {
        await current.started?.close();
        Object.assign(current, { file, started: await start() });
      }
      return current.started;
    });
    await current.started?.close();
  },
  { scope: 'worker' },
];
