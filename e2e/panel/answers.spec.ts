import { call } from '../support/model.ts';
import { expect, test } from '../support/screens.ts';
import { storeEntry } from '../support/stored-conversation.ts';

test('a table downloads as CSV with no formula in it, and code is highlighted and copied', async ({
  screens,
  model,
}) => {
  const code = 'const tag = "<img src=x>"; // 1';
  model.script = [
    `| Item | Item |\n|---|---|\n| **茶**, green | =1+1 |\n\n\`\`\`js\n${code}\n\`\`\`\n\n\`\`\`"><b>\nplain\n\`\`\``,
  ];
  await screens.ask('Show me');
  await screens.ending();
  expect(`${(await screens.download('Download as CSV')).bytes}`).toBe('\ufeffItem,Item\r\n"茶, green","\'=1+1"\r\n');
  await expect(screens.transcript.locator('.hljs-keyword')).toHaveText('const');
  await expect(screens.transcript.locator('pre')).toHaveText([code, 'plain']);
  await screens.expectAccessible('code-and-table');

  for (const [name, text] of [
    ['Copy the code', code],
    ['Copy the message', 'Show me'],
    ['Copy', /^\| Item/],
  ]) {
    await screens.button(name).first().click();
    await expect(screens.button('Copied')).toBeVisible();
    await screens.box.fill('');
    await screens.box.press('ControlOrMeta+V');
    await expect(screens.box).toHaveValue(text);
  }
});

test('a hosted model’s run is estimated at the list price, request by request', async ({
  screens,
  model,
  agent,
  extensionPage,
}) => {
  const usage = { prompt_tokens: 150_000, completion_tokens: 1000, prompt_tokens_details: { cached_tokens: 100_000 } };
  await agent.useModel({ model: 'claude-sonnet-4-5', contextTokens: 1_000_000 });
  model.script = [
    { ...call('list_pages'), usage },
    { text: 'Done.', usage },
  ];
  await screens.ask('Price this');
  expect(await screens.ending()).not.toContain('$');

  // No test reaches a provider, so the stored run is made to say that it did.
  const { entry } = await agent.event(({ entry }) => entry?.type === 'end');
  entry.usage.unpriced.origin = 'https://api.anthropic.com';
  await storeEntry(extensionPage, entry);
  await screens.page.reload();
  // Twice 50,000 at $3, 100,000 at $0.30 and 1,000 at $15. As one request, it would be in the dearer tier.
  await expect(screens.transcript).toContainText('302K tokens · ≈$0.39');
});

test('a run shows what the server charged, or what the price comes to, and otherwise no cost', async ({
  screens,
  model,
}) => {
  const usage = { prompt_tokens: 10_000, completion_tokens: 1000, prompt_tokens_details: { cached_tokens: 4000 } };
  const charged = { ...usage, cost: 0.0021 };
  model.script = [
    { ...call('list_pages'), usage: charged },
    { text: 'One.', usage: charged },
    { text: 'Two.', usage },
  ];
  await screens.ask('First');
  expect(await screens.ending()).toContain('22K tokens · $0.0042');
  await screens.ask('Second');
  expect(await screens.ending()).not.toContain('$');

  await screens.button('Change model: scripted').click();
  await screens.page.getByRole('menuitem', { name: 'Set up a model…' }).click();
  await screens.page.getByText('Advanced').click();
  for (const [part, dollars] of Object.entries({ Input: '3', Cached: '0.25', Output: '15' }))
    await screens.page.getByRole('textbox', { name: part, exact: true }).fill(dollars);
  await screens.expectAccessible('price');
  model.script = [{ status: 401, error: 'Not now' }];
  await screens.page.locator('[type=submit]').click();
  await screens.page.getByRole('alert').getByRole('button').click();
  model.script = [{ text: 'Three.', usage }];
  await screens.ask('Third');
  await expect(screens.transcript).toContainText('$0.034');
});
