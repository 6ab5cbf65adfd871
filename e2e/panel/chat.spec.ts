import { chunk, silence, sse } from '../support/model.ts';
import { expect, test } from '../support/panel.ts';

const REPORT = `## Cheapest kettles

Two are **under $30**, and [both ship today](https://shop.test/shipping).

| Product | Price | In stock |
|---|--:|--:|
| Oak Kettle | $28.50 | 12 |
| Slate Kettle | $12.50 | 3 |

1. Order with \`P106\`
2. Pay on delivery

\`\`\`js
const total = items.reduce((sum, item) => sum + item.price, 0);
\`\`\``;

test('opens with the cursor in the box, and an example fills it', async ({ panel, agent, site }) => {
  await expect(panel.box).toBeFocused();
  await agent.open(site.serve('Hello'));
  await expect(panel.button('Summarize this page')).toBeVisible();
  await expect(panel.button('Change model: scripted')).toBeVisible();
  await panel.expectAccessible('welcome');
  await panel.button('Summarize this page').click();
  await expect(panel.box).toHaveValue('Summarize this page');
  await expect(panel.box).toBeFocused();
});

test('streams reasoning and text, then shows Markdown with the time and tokens', async ({ panel, model }) => {
  const opening = silence(model);
  await panel.ask('Which kettles are cheap?');
  const stream = await opening;
  await expect(panel.transcript.getByRole('status')).toHaveText('Thinking…');
  stream.write(sse(chunk({ reasoning_content: 'The user wants prices. I will compare the kettles.' })));
  await expect(panel.transcript).toContainText('I will compare the kettles.');
  stream.write(sse(chunk({ content: REPORT.slice(0, 44) })));
  await expect(panel.transcript.getByRole('heading')).toHaveText('Cheapest kettles');
  await panel.expectAccessible('streaming');

  const usage = { prompt_tokens: 1200, completion_tokens: 100 };
  stream.end(`${sse(chunk({ content: REPORT.slice(44) }), { ...chunk({}, 'stop'), usage })}data: [DONE]\n\n`);
  expect(await panel.ending()).toMatch(/^Done · [\d.]+m?s · 1.3K tokens/);
  await expect(panel.transcript.getByRole('row')).toHaveCount(3);
  await expect(panel.transcript.getByRole('heading')).toHaveCount(1);
  await panel.expectAccessible('answer');
});

test('a reply loads nothing and runs nothing, and its links open in a new tab', async ({
  panel,
  model,
  site,
  chrome,
}) => {
  const leak = site.url('/leak');
  model.script = [
    `![chart](${leak}?a) <img src="${leak}?b" onerror="document.title='ran'">\n\n<style>*{background:url(${leak}?c)}</style>\n\n` +
      `[script](javascript:document.title='ran') [inside](/manifest.json) [docs](${site.serve('Docs', '/docs')})`,
  ];
  await panel.ask('Show <b>it</b>');
  await panel.ending();
  await expect(panel.transcript).toContainText('Show <b>it</b>');
  await expect(panel.transcript).toContainText('<img src=');
  await expect(panel.transcript.locator('img, style')).toHaveCount(0);
  await expect(panel.transcript.getByRole('link', { name: /script|inside/ })).toHaveCount(0);
  await panel.transcript.getByRole('link', { name: 'docs' }).click();
  await expect.poll(() => chrome.pages().map((page) => page.url())).toContain(site.url('/docs'));
  expect(site.requests.filter(({ path }) => path === '/leak')).toEqual([]);
  await expect(panel.page).toHaveTitle('Errand');
});

test('shows an image that the model generated', async ({ panel, agent, model }) => {
  const data = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==';
  const candidates = [
    { content: { role: 'model', parts: [{ inlineData: { mimeType: 'image/png', data } }] }, finishReason: 'STOP' },
  ];
  model.server.serve((_, response) => response.end(sse({ candidates })), '/v1/models/scripted:streamGenerateContent');
  await agent.useModel({ provider: 'google' }, 'key');
  await panel.ask('Draw a dot');
  await expect(panel.transcript.getByRole('img', { name: 'Generated image' })).toHaveJSProperty('naturalWidth', 1);
});

test('Enter sends, except during composition or with Shift', async ({ panel, model, chrome }) => {
  model.script = ['好的。'];
  const cdp = await chrome.newCDPSession(panel.page);
  await panel.box.click();
  await cdp.send('Input.imeSetComposition', { text: 'nihao', selectionStart: 5, selectionEnd: 5 });
  await cdp.send('Input.dispatchKeyEvent', {
    type: 'rawKeyDown',
    key: 'Enter',
    code: 'Enter',
    windowsVirtualKeyCode: 229,
  });
  await cdp.send('Input.insertText', { text: '你好' });
  await panel.box.press('Shift+Enter');
  await cdp.send('Input.insertText', { text: '世界' });
  await expect(panel.box).toHaveValue('你好\n世界');
  await panel.box.press('Enter');
  await panel.ending();
  expect(model.requests.map(({ news }) => news.includes('你好\n世界'))).toEqual([true]);
});

test('Stop ends a stream, and Continue goes on', async ({ panel, model }) => {
  const opening = silence(model);
  model.script.push('The rest.');
  await panel.ask('Write a lot');
  const stream = await opening;
  stream.write(sse(chunk({ content: 'To begin' })));
  await expect(panel.transcript).toContainText('To begin');
  await panel.button('Stop').click();
  expect(await panel.ending()).toContain('Stopped');
  await expect.poll(() => stream.closed).toBe(true);
  await panel.button('Continue').click();
  await expect(panel.transcript).toContainText('The rest.');
  await expect(panel.button('Continue')).toHaveCount(0);
});

test('a rate limit shows a countdown, which Escape cancels', async ({ panel, model }) => {
  model.script = [{ status: 429, error: 'Slow down', headers: { 'retry-after': '40' } }];
  await panel.ask('Hello');
  await expect(panel.page.getByRole('timer')).toHaveText(/Trying again in 3\d s/);
  await panel.expectAccessible('countdown');
  await panel.box.press('Escape');
  expect(await panel.ending()).toContain('Stopped');
  expect(model.requests).toHaveLength(1);
});

test('a failure names its cause, and Retry goes on with the conversation intact', async ({ panel, model }) => {
  model.script = [
    'Noted.',
    { status: 401, error: 'Incorrect API key' },
    ({ seen }) => `It is ${seen.match(/code is (\d+)/)[1]}.`,
  ];
  await panel.ask('The code is 4711');
  await panel.ending();
  await panel.ask('What is the code?');
  await expect(panel.transcript.getByRole('alert')).toContainText(/key/);
  await panel.expectAccessible('failed');
  await panel.button('Retry').click();
  await expect(panel.transcript).toContainText('It is 4711.');
  expect(model.requests[2].seen.match(/What is the code/g)).toHaveLength(1);
});

test('the toggles keep the page and the tools from the model', async ({ panel, model, site, chrome }) => {
  await (await chrome.newPage()).goto(site.serve('<p>Marker 8231</p>'));
  model.script = () => 'Fine.';
  await panel.ask('One');
  await panel.ending();
  await panel.button('New chat').click();
  await panel.button('Read page').click();
  await panel.button('Use browser').click();
  await panel.ask('Two');
  await panel.ending();
  const given = model.requests.map(({ seen, tools }) => ({
    page: seen.includes('Marker 8231'),
    tools: Boolean(tools),
  }));
  expect(given).toEqual([
    { page: true, tools: true },
    { page: false, tools: false },
  ]);
});
