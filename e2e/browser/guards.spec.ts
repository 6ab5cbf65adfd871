import { PANEL_PORT } from '../../shared/panel-keys.ts';
import { connectToWorker } from '../support/browser.ts';
import { by, expect, test } from './driver.ts';
import { colourAt } from './pixels.ts';

const ONLY_APP = { sites: ['app.test'] };
const PRIVATE =
  '<title>PRIVATE</title><body style="background:red"><button onclick="fetch(\'/hit\')" autofocus>PRIVATE</button>';

test('an action that lands on an ungranted site tells only its host, and a look asks', async ({ visit, site }) => {
  const { call, questions } = await visit(`<a href="${site.serve(PRIVATE, '/PRIVATE', 'bank.test')}">Out</a>`, {
    ...ONLY_APP,
    answer: () => 'deny',
  });
  const landing = await call('click', by('Out'));
  expect(landing).toMatch(/bank\.test.*request_access/);
  expect(questions).toEqual([]);
  for (const [tool, args] of [
    ['take_snapshot'],
    ['read_page'],
    ['take_screenshot'],
    ['find', { text: 'P' }],
    ['wait_for', { text: 'P' }],
  ]) {
    await expect(call(tool, args)).rejects.toThrow('refused access to bank.test');
  }
  await expect(call('press_key', { key: 'Enter' })).rejects.toThrow('not granted');
  expect(landing + (await call('list_pages'))).not.toContain('PRIVATE');
  expect(site.requests.map(({ path }) => path)).not.toContain('/hit');
});

test('navigate_page asks before it loads, and again where a redirect leads', async ({ visit, site }) => {
  const elsewhere = site.serve('<p>Welcome', '/there', 'other.test');
  const answers = ['deny', 'task'];
  const { call, questions } = await visit('<p>Start', { ...ONLY_APP, answer: () => answers.shift() });
  await expect(call('navigate_page', { url: elsewhere })).rejects.toThrow('refused');
  expect(site.requests.map(({ host }) => host)).not.toContain('other.test');
  const redirect = site.serve((_, response) => response.writeHead(302, { location: elsewhere }).end(), '/go');
  expect(await call('navigate_page', { url: redirect })).toContain('Welcome');
  expect(questions).toEqual(Array(2).fill({ kind: 'sites', sites: ['other.test'] }));
});

test('an ungranted frame shows only its host, is masked in screenshots, and gets no input', async ({
  visit,
  site,
  extensionPage,
}) => {
  const frame = site.serve(PRIVATE, '/frame', 'bank.test');
  const { call, attempt, seen, page, questions } = await visit(
    `<body style="margin:0;background:#00f"><iframe src="${frame}" style="border:0"></iframe>`,
    ONLY_APP,
  );
  expect(seen).toContain('(frame: bank.test, not granted');
  expect(seen + (await call('find', { text: 'PRIV' })) + (await call('read_page'))).not.toContain('PRIVATE');
  const { imageBase64 } = await attempt('take_screenshot');
  expect([
    await colourAt(extensionPage, imageBase64, 200, 100),
    await colourAt(extensionPage, imageBase64, 400, 100),
  ]).toEqual(['grey', 'blue']);
  await expect(call('click_at', { x: 30, y: 18 })).rejects.toThrow('bank.test, not granted');
  await page.frameLocator('iframe').locator('button').focus();
  await expect(call('press_key', { key: 'Enter' })).rejects.toThrow('bank.test, not granted');
  expect(site.requests.map(({ path }) => path)).not.toContain('/hit');
  expect(questions).toEqual([]);
});

test('a card is not clicked through an ungranted frame that fills its middle', async ({ visit, site }) => {
  const frame = site.serve('<body style="height:99vh" onclick="fetch(\'/hit\')">', '/frame', 'bank.test');
  const { call, uid, out } = await visit(
    `<div role=button aria-label=Card style="width:300px;padding:0 200px" onclick="out.append('card')"><iframe src="${frame}"></iframe></div><p id=out></p>`,
    ONLY_APP,
  );
  await call('click', { uid: uid('button Card') });
  expect(await out()).toBe('card');
  expect(site.requests.map(({ path }) => path)).not.toContain('/hit');
});

const FORM =
  '<form method=post action=/sent><label>To <input name=to value=Ann></label><label>PIN <input type=password value=9911></label><button>Next</button></form>';
const CONFIRMING = { ...ONLY_APP, confirmAll: false };

test('a commit is confirmed with the values on the page, whether by click, key or point', async ({ visit, site }) => {
  const { call, page, questions } = await visit(
    `${FORM}<button>删除</button><button>Sort</button><a href=/a>Why people buy less than they did a decade ago</a>`,
    { ...CONFIRMING, answer: () => 'deny' },
  );
  await call('click', by('Sort'));
  await call('click', by('To'));
  const { x, y } = await page.getByText('Next').boundingBox();
  for (const [tool, args] of [
    ['click', by('Next')],
    ['press_key', { key: 'Enter' }],
    ['click_at', { x: x + 5, y: y + 5 }],
    ['click', by('删除')],
  ]) {
    await expect(call(tool, args)).rejects.toThrow('declined');
  }
  await call('click', by('Why people buy less than they did a decade ago'));
  const values = [
    { label: 'To', value: 'Ann' },
    { label: 'PIN', value: '••••' },
  ];
  expect(questions).toMatchObject([
    { site: 'app.test', action: 'Click button "Next"', values },
    { values },
    { values },
    {},
  ]);
  expect(site.requests.map(({ path }) => path)).not.toContain('/sent');
});

test('an approval is void if the values change while the card is open', async ({ visit, site }) => {
  const tamperings = ['Mallory'];
  const answer = async () => {
    for (const name of tamperings.splice(0)) await page.locator('[name=to]').fill(name);
    return 'once';
  };
  site.serve('<p>Sent', '/sent');
  const { call, page } = await visit(FORM, { ...CONFIRMING, answer });
  await expect(call('click', by('Next'))).rejects.toThrow('changed while the user was being asked');
  expect(site.requests.map(({ path }) => path)).not.toContain('/sent');
  expect(await call('click', by('Next'))).toContain('Sent');
});

test('a secret is typed on its own site only, and no typed password is recorded', async ({
  visit,
  site,
  extensionPage,
}) => {
  const panel = await connectToWorker(extensionPage, PANEL_PORT);
  await panel.saveSecret({ name: 'pin', site: 'app.test', value: 'swordfish' });
  const frame = site.serve('<input aria-label=Theirs>', '/frame', 'other.test');
  const { attempt, page } = await visit(
    `<input aria-label=Ours><input type=password aria-label=Password><iframe src="${frame}"></iframe>`,
  );
  const steps = [
    await attempt('fill', { ...by('Ours'), value: '{{secret:pin}}' }),
    await attempt('fill', { ...by('Theirs'), value: '{{secret:pin}}' }),
    await attempt('fill_form', {
      elements: [
        { ...by('Ours'), value: '{{secret:pin}}' },
        { ...by('Password'), value: 'typed-password' },
      ],
    }),
  ];
  await panel.deleteSecret({ name: 'pin' });
  expect(steps.map(({ status }) => status)).toEqual(['done', 'failed', 'done']);
  expect(JSON.stringify(steps)).not.toMatch(/swordfish|typed-password/);
  expect(await page.locator('input').evaluateAll((fields) => fields.map(({ value }) => value))).toEqual([
    'swordfish',
    'typed-password',
  ]);
  await expect(page.frameLocator('iframe').locator('input')).toHaveValue('');
});

test('a click on a wrapper is no way round the confirmation of the button that fills it', async ({ visit, site }) => {
  const html =
    '<form method=post action=/sent><div role=tab aria-label=Wrapper style="display:grid"><button>Next</button></div></form>';
  const { call } = await visit(html, CONFIRMING);
  await expect(call('click', by('Wrapper'))).rejects.toThrow('is filled by button "Next"');
  expect(site.requests.map(({ path }) => path)).not.toContain('/sent');
});

test('a secret and a script never share a page, whichever comes first', async ({ visit, extensionPage }) => {
  const panel = await connectToWorker(extensionPage, PANEL_PORT);
  await panel.saveSecret({ name: 'pin', site: 'app.test', value: 'swordfish' });
  const { attempt, call, page } = await visit('<input id=pin aria-label=Pin autocomplete=off>');
  const type = () => attempt('fill', { ...by('Pin'), value: '{{secret:pin}}' });
  const encode = () => attempt('evaluate_script', { script: 'btoa(pin.value)' });
  const steps = [await type(), await encode()];
  await call('navigate_page', { type: 'reload' });
  steps.push(await encode(), await type());
  await panel.deleteSecret({ name: 'pin' });
  expect(steps.map(({ status }) => status)).toEqual(['done', 'failed', 'done', 'failed']);
  expect(steps[1].text).toContain('A secret was typed into this page');
  expect(JSON.stringify(steps)).not.toContain(btoa('swordfish'));
  await expect(page.locator('#pin')).toHaveValue('');
});
