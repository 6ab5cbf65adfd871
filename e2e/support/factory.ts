import { test as base } from './agent.ts';

export { expect } from '@playwright/test';

/** A requirement whose code is `function run(input)` around the body. */
export const made = (name, body, more) => ({
  name,
  description: 'For a test.',
  inputSchema: { type: 'object' },
  expectedOutput: 'any',
  code: `async function run(input) { ${body} }`,
  ...more,
});

export const test = base.extend({
  /** A client's run. The tools that the test keeps are deleted after it. */
  client: async ({ agent, openClient }, use) => {
    await use(await openClient());
    for (const { id } of await agent.api.listMadeTools()) await agent.api.deleteMadeTool({ toolId: id });
  },
});
