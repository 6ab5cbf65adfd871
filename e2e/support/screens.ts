import { readFile } from 'node:fs/promises';
import { mergeTests } from '@playwright/test';
import { test as withPanel } from './panel.ts';
import { test as withTools } from './tools.ts';

export { expect } from '@playwright/test';

/** The panel, with the workflows and tools that a test adds removed after it. */
export const test = mergeTests(withPanel, withTools).extend({
  screens: async ({ panel, agent, flows, addTools: _ }, use) => {
    const { page } = panel;
    agent.answer = () => undefined;
    await use({
      ...panel,
      field: (name, within = page) => within.getByLabel(name, { exact: true }),
      region: (name) => page.getByRole('region', { name, exact: true }),
      /** A row of a list, by the start of its text. */
      row: (name) => page.getByRole('button', { name: new RegExp(`^${name}`) }),
      tab: (name) => page.getByRole('radiogroup').getByText(name, { exact: true }).click(),
      /** Opens a disclosure, and returns it. */
      async unfold(name) {
        const group = page.getByRole('group', { name, exact: true });
        await group.locator('summary').first().press('Enter');
        return group;
      },
      async openWorkflow(file) {
        const workflowId = await flows.save(file);
        await panel.button('Workflows').click();
        await page.getByRole('button', { name: file.name }).click();
        return workflowId;
      },
      pick: (name, content) =>
        page
          .locator('.screen input[type=file]')
          .setInputFiles({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) }),
      async download(button) {
        const [download] = await Promise.all([page.waitForEvent('download'), panel.button(button).click()]);
        return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
      },
    });
    for (const { id } of await agent.api.listMadeTools()) await agent.api.deleteMadeTool({ toolId: id });
  },
});
