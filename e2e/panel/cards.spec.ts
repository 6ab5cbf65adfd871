import { call, uidIn } from '../support/model.ts';
import { expect, test } from '../support/panel.ts';
import { killWorker } from '../support/worker.ts';

const ORDER = `<form method=post action=/order><label>Name <input name=name value="Ada Lovelace"></label>
  <label>Quantity <input name=quantity value=2></label><button>Place order</button></form>`;
const placeOrder = call('click', { target: { name: 'Place order' } });
const ordersOf = (site) => site.requests.filter(({ method }) => method === 'POST');

test('a site card grants always, and Settings revokes it', async ({ panel, model, agent }) => {
  model.script = [call('request_access', { sites: ['shop.test', 'mail.test'] }), 'Thanks.'];
  await panel.ask('Compare them');
  await expect(panel.page.getByRole('form', { name: 'Allow Errand to use these sites?' })).toContainText('mail.test');
  await expect(panel.box).toBeFocused();
  await panel.expectAccessible('card-sites');
  await panel.button('Always allow').click();
  await panel.ending();
  await panel.button('Settings').click();
  await panel.button('Remove shop.test').click();
  await expect.poll(async () => (await agent.api.getSettings()).settings.alwaysSites).toEqual(['mail.test']);
});

test('a commit card shows the form’s values, and nothing is sent until it is allowed', async ({
  panel,
  model,
  site,
  chrome,
}) => {
  site.serve('Ordered', '/order');
  await (await chrome.newPage()).goto(site.serve(ORDER));
  model.script = [placeOrder, 'You declined.', placeOrder, 'Ordered.'];
  await panel.ask('Order it');
  await expect(panel.page.getByRole('form', { name: 'Go ahead on app.test?' })).toContainText('Ada Lovelace');
  await panel.expectAccessible('card-commit');
  await panel.button('Decline').click();
  expect(await panel.ending()).toContain('A step was not allowed');
  expect(ordersOf(site)).toEqual([]);
  await panel.button('Continue').click();
  await panel.button('Allow once').click();
  await expect(panel.transcript).toContainText('Ordered.');
  expect(ordersOf(site)).toHaveLength(1);
});

test('a carry card shows the text that would leave', async ({ panel, model, site, chrome, agent }) => {
  await agent.api.saveSettings({ alwaysSites: ['search.test'] });
  await (await chrome.newPage()).goto(site.serve('Balance: 9000'));
  model.script = [call('navigate_page', { url: site.url('/?q=9000', 'search.test') }), 'Not sent.'];
  await panel.ask('Look it up');
  await expect(panel.page.getByRole('form', { name: 'Send this text to search.test?' })).toContainText('q=9000');
  await panel.expectAccessible('card-carry');
  await panel.button("Don't send").click();
  await panel.ending();
  expect(site.requests.filter(({ host }) => host === 'search.test')).toEqual([]);
});

test('a question takes an option or typed words', async ({ panel, model }) => {
  const ask = call('ask_user', { question: 'Which size do you want?', options: ['Small', 'Large'] });
  model.script = [ask, call('ask_user', { question: 'Which colour?' }), 'Noted.'];
  await panel.ask('Buy a shirt');
  await expect(panel.button('Large')).toBeVisible();
  await panel.expectAccessible('card-text');
  await panel.button('Large').click();
  await panel.page.getByRole('form', { name: 'Which colour?' }).getByRole('textbox').fill('Sea green');
  await panel.page.keyboard.press('Enter');
  await panel.ending();
  expect(model.requests.slice(1).map(({ news }) => news)).toEqual([
    expect.stringContaining('Large'),
    expect.stringContaining('Sea green'),
  ]);
});

test('a secret reaches the page and never the model, and a handover waits for the user', async ({
  panel,
  model,
  site,
  agent,
}) => {
  const page = await agent.open(site.serve('<label>Password <input type=password></label>'));
  model.script = [
    call('ask_user', { question: 'What is your password?', kind: 'secret' }),
    ({ news }) => call('fill', { target: { name: 'Password' }, value: news.match(/\{\{secret:.*?\}\}/)[0] }),
    call('ask_user', { question: 'Solve the puzzle on the page.', kind: 'handover' }),
    'Signed in.',
  ];
  await panel.ask('Sign in');
  await panel.page.getByLabel('Your answer').fill('tulip-42-river');
  await panel.expectAccessible('card-secret');
  await panel.button('Use it').click();
  await expect(panel.button("I'm done")).toBeVisible();
  await expect(panel.transcript).toContainText('Filled “Password” with ••••');
  await panel.expectAccessible('card-handover');
  expect(model.requests).toHaveLength(3);
  await panel.button("I'm done").click();
  await panel.ending();
  await expect(page.getByLabel('Password')).toHaveValue('tulip-42-river');
  expect(JSON.stringify(model.requests)).not.toContain('tulip');
});

for (const [way, callOf] of Object.entries({
  click: (uid) => call('click', { uid }),
  batch: (uid) => call('batch', { steps: [{ tool: 'click', args: { uid } }] }),
}))
  test(`after the worker dies in a ${way} that submits, the panel asks about the control by its name`, async ({
    panel,
    model,
    site,
    chrome,
  }) => {
    const arrived = new Promise((resolve) => site.serve((_, response) => resolve(response), '/order'));
    const page = await chrome.newPage();
    await page.goto(site.serve(ORDER));
    model.script = ({ seen }) => (model.requests.length === 1 ? callOf(uidIn(seen, /Place order/)) : 'It is ordered.');
    await panel.ask('Order it');
    await panel.button('Allow once').click();
    const response = await arrived;
    await killWorker(panel.page);
    await expect(panel.page.getByRole('form', { name: 'Did this happen?' })).toContainText('Click “Place order”');
    response.end('Ordered');
    await panel.expectAccessible('card-unknown');
    await panel.button('It happened').click();
    await expect(panel.transcript).toContainText('It is ordered.');
    expect(ordersOf(site)).toHaveLength(1);
  });
