/** Stops the service worker as Chrome does. The next event or connection starts a new one. */
export async function killWorker(extensionPage) {
  const session = await extensionPage.context().newCDPSession(extensionPage);
  await session.send('ServiceWorker.enable');
  await session.send('ServiceWorker.stopAllWorkers');
  await session.detach();
}
