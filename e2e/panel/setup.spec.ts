import { launch } from '../support/browser.ts';
import { block, call, startModel } from '../support/model.ts';
import { test as base, expect, extensionPageIn, openPanel } from '../support/panel.ts';

const ROUND_TRIP = [call('ping', { text: 'hello' }), 'It said pong.'];

const test = base.extend({
  /** Stands where LM Studio would. */
  localModel: async ({ browserName: _ }, use) => {
    const model = await startModel();
    await use(model);
    model.close();
  },
  /** A first run. No name resolves but LM Studio's, so the machine's own model servers are never reached. */
  panel: async ({ localModel }, use) => {
    const rules = `MAP localhost:1234 ${new URL(localModel.config.baseUrl).host}, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`;
    const context = await launch({ args: [`--host-resolver-rules=${rules}`] });
    const panel = await openPanel(await extensionPageIn(context));
    const field = (name) =>
      panel.page.locator('input').and(panel.page.getByLabel(name, { exact: typeof name === 'string' }));
    await use({ ...panel, field, choose: (name) => panel.page.getByText(name, { exact: true }).click() });
    await context.close();
  },
});

test('a first run goes from a URL and a key to a tested model and a chat', async ({ panel, model }) => {
  model.listing = ['large-2', 'large-3', 'small-3'].map((id) => ({ id }));
  await expect(panel.button('Find local models')).toBeVisible();
  await panel.expectAccessible('setup');
  await panel.choose('Custom');
  await panel.field('Server URL').fill(`${model.config.baseUrl}/chat/completions`);
  await expect(panel.page.getByText(`Requests go to ${model.config.baseUrl}`, { exact: true })).toBeVisible();
  await panel.field(/API key/).fill('sk-wrong');
  await expect(panel.page.getByText('Models on this server: 3')).toBeVisible();
  await panel.field('Model').pressSequentially('large');
  await expect(panel.page.getByRole('option')).toHaveText(['large-2', 'large-3']);
  await panel.page.getByRole('option', { name: 'large-3' }).click();

  model.script = [{ status: 401, error: 'Incorrect API key' }, ...ROUND_TRIP, 'Hello, Ada.'];
  await panel.button('Test and save').click();
  await expect(panel.page.getByRole('alert')).toContainText('key');
  await panel.expectAccessible('setup-failed');
  await panel.field(/API key/).fill('sk-right');
  await panel.button('Test and save').click();
  await expect(panel.page.getByText('large-3 works')).toBeVisible();
  await panel.expectAccessible('setup-passed');
  await panel.button('Start').click();

  await expect(panel.box).toBeFocused();
  await panel.ask('I am Ada');
  await expect(panel.transcript).toContainText('Hello, Ada.');
  expect(model.requests.at(-1)).toMatchObject({ model: 'large-3', headers: { authorization: 'Bearer sk-right' } });
});

test('"Find local models" picks the server that answers, and its only model', async ({ panel, localModel }) => {
  localModel.listing = [];
  await panel.button('Find local models').click();
  await expect(panel.page.getByText('No models were found.')).toBeVisible();
  localModel.listing = [{ id: 'qwen' }];
  localModel.script = [...ROUND_TRIP];
  await panel.button('Find local models').click();
  await expect(panel.page.getByRole('radio', { name: 'LM Studio' })).toBeChecked();
  await expect(panel.field('Model')).toHaveValue('qwen');
  await panel.choose('Advanced');
  await panel.expectAccessible('setup-local');
  await panel.button('Test and save').click();
  await expect(panel.page.getByText('qwen works')).toBeVisible();
});

test('a key that was typed for one server is never sent to another', async ({ panel, model, localModel }) => {
  const keysSeen = [];
  const listModels = ({ headers }, response) => {
    keysSeen.push(headers.authorization);
    response.end('{"data": [{"id": "listed"}]}');
  };
  for (const { server } of [model, localModel]) server.serve(listModels, '/v1/models');

  await panel.choose('OpenAI');
  await panel.field('API key').fill('sk-for-openai');
  await panel.expectAccessible('setup-hosted');
  await panel.choose('LM Studio');
  await expect(panel.field('Model')).toHaveValue('listed');
  await panel.field(/API key/).fill('sk-for-lm-studio');
  await expect.poll(() => keysSeen).toHaveLength(2);
  await panel.field('Server URL').fill(model.config.baseUrl);
  await panel.page.keyboard.press('Tab');
  await expect.poll(() => keysSeen).toEqual([undefined, 'Bearer sk-for-lm-studio', undefined]);
});

test('Chrome’s built-in model is downloaded on the user’s press, then tested', async ({ panel }) => {
  // No test machine has the model itself, so a script stands behind Chrome's Prompt API.
  const [worker] = panel.page.context().serviceWorkers();
  await worker.evaluate(
    (replies) => {
      const promptStreaming = () => new Blob([replies.shift()]).stream().pipeThrough(new TextDecoderStream());
      globalThis.LanguageModel = {
        availability: async () => globalThis.availability ?? 'downloadable',
        create: async () => Object.assign(new EventTarget(), { contextWindow: 9216, destroy() {}, promptStreaming }),
      };
    },
    [block('ping', { text: 'hello' }), 'Pong.'],
  );
  await panel.page.reload();
  await panel.page.evaluate(() => {
    globalThis.LanguageModel = {
      create({ monitor }) {
        const events = new EventTarget();
        monitor(events);
        events.dispatchEvent(new ProgressEvent('downloadprogress', { loaded: 0.4 }));
        return new Promise((resolve) => {
          globalThis.finish = () => resolve({ destroy() {} });
        });
      },
    };
  });
  await panel.choose('Chrome');
  await panel.button('Test and save').click();
  await expect(panel.page.getByText('Downloading the model: 40%')).toBeVisible();
  await panel.expectAccessible('setup-built-in');
  await worker.evaluate("globalThis.availability = 'available'");
  await panel.page.evaluate(() => globalThis.finish());
  await expect(panel.page.getByText("Chrome's built-in model works")).toBeVisible();
});
