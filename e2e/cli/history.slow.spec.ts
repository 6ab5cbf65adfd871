import { appendFileSync, cpSync } from 'node:fs';
import { join } from 'node:path';
import { connectAgent } from '../support/agent.ts';
import { DIST, EXTENSION_URL, launch } from '../support/browser.ts';
import { expect, HEADLESS, modelFlags, startProgram, test } from '../support/cli.ts';

const TASKS = ['One', 'Two', 'Three'];

async function inProfile(profile, args, work) {
  const context = await launch({ profile, args, env: { ...process.env, HOME: profile } });
  try {
    const page = await context.newPage();
    // With --load-extension, the extension may load after the first tab.
    await expect(() => page.goto(`${EXTENSION_URL}/manifest.json`)).toPass();
    return await work(await connectAgent(context, page));
  } finally {
    await context.close();
  }
}

async function readHistory({ api }) {
  const oldestFirst = (await api.listConversations()).reverse();
  const read = ({ id }) => api.readConversation({ conversationId: id });
  return (await Promise.all(oldestFirst.map(read))).map((entries) => entries.at(-1).text);
}

test.beforeEach(({ model }) => {
  model.script = TASKS.map((task) => `Did ${task}.`);
});

test('history survives three restarts with Extensions.loadUnpacked', async ({ errand, model, home }) => {
  for (const task of TASKS) await errand(['run', task, ...HEADLESS, ...modelFlags(model)]).exited;
  expect(await inProfile(join(home, '.errand/profile'), [], readHistory)).toEqual([
    'Did One.',
    'Did Two.',
    'Did Three.',
  ]);
});

test('history survives three restarts with --load-extension', async ({ model, home }) => {
  const args = [`--load-extension=${DIST}`];
  for (const task of TASKS) {
    await inProfile(home, args, async (agent) => {
      if (task === 'One') await agent.api.saveModel({ model: model.config });
      await agent.ask(task);
    });
  }
  expect(await inProfile(home, args, readHistory)).toEqual(['Did One.', 'Did Two.', 'Did Three.']);
});

test('a new build runs its own worker in a profile that an older one used, and keeps the history', async ({
  model,
  home,
  env,
}) => {
  for (const part of ['dist', 'dist-cli', 'package.json'])
    cpSync(join(DIST, '..', part), join(home, part), { recursive: true });
  const run = () =>
    startProgram(process.execPath, [join(home, 'dist-cli/errand.js'), 'run', 'Go', ...HEADLESS, ...modelFlags(model)], {
      env,
    }).exited;
  await run();
  const marker = `${model.config.baseUrl}/new-build`;
  appendFileSync(join(home, 'dist/service-worker-loader.js'), `fetch('${marker}');`);
  expect((await run()).code).toBe(0);
  expect(model.server.requests.map(({ path }) => path)).toContain('/v1/new-build');
  expect(await inProfile(join(home, '.errand/profile'), [], readHistory)).toEqual(['Did One.', 'Did Two.']);
});
