import { call, chunk, silence, sse, uidIn } from '../support/model.ts';
import { expect, test } from '../support/panel.ts';

test('each step is a sentence that names its controls as the page does', async ({ panel, agent, model, site }) => {
  await agent.open(site.serve('Home'));
  const url = site.serve(
    '<form method=post><input aria-label=Name><input aria-label=Password type=password><button>Send</button></form>',
    '/join',
  );
  const uid = ({ seen }, name) => ({ uid: uidIn(seen, name) });
  model.script = [
    call('navigate_page', { url: `${url}?from=home` }),
    (request) => call('fill', { ...uid(request, /Name/), value: 'Ada' }),
    (request) => call('fill', { ...uid(request, /Password/), value: 'tulip-river' }),
    call('find', { text: 'Send' }),
    (request) => call('click', uid(request, /Send/)),
    'You declined.',
  ];
  await panel.ask('Join');
  await expect(panel.page.locator('.card .subject > p')).toHaveText('Click “Send”');
  await panel.button('Decline').click();
  await panel.ending();
  await expect(panel.transcript.locator('.step')).toHaveText([
    'Looked at app.test',
    `Opened ${url.replace('http://', '')}`,
    'Filled “Name” with “Ada”',
    'Filled “Password” with “••••”',
    'Searched the page for “Send”',
    'Click “Send”Not allowed',
  ]);
  await panel.expectAccessible('sentences');
});

test('a step that the page would not take says why, without being opened', async ({ panel, agent, model, site }) => {
  const banner = '<div style="position: fixed; inset: 50px 0 0; background: white">We use cookies</div>';
  const top = '<button disabled>Next</button><select aria-label=Size><option>S</select>';
  await agent.open(site.serve(`${top}<p style="margin-top: 99px"><button>Compare</button>${banner}`));
  model.script = [
    call('click', { target: { name: 'Next' } }),
    call('fill', { target: { name: 'Size' }, value: 'XL' }),
    call('find', { text: 'Compare' }),
    call('click', { target: { name: 'Compare' } }),
    'I could not.',
  ];
  await panel.ask('Compare the large ones');
  await panel.ending();
  await expect(panel.transcript.locator('.step[data-status=failed] small')).toHaveText([
    'Disabled',
    'Value refused',
    'Covered',
  ]);
  await panel.expectAccessible('setbacks');
});

test('steps expand to their arguments, results and screenshots @slow', async ({ panel, model, site, chrome }) => {
  await (await chrome.newPage()).goto(
    site.serve('<h1>Order form</h1><label>Name <input></label><button type=button>Check</button>'),
  );
  const steps = [
    { tool: 'fill', args: { target: { name: 'Name' }, value: 'Ada' } },
    { tool: 'click', args: { target: { name: 'Check' } } },
  ];
  model.script = [
    { text: 'I will fill in the name first.', reasoning: 'One field, then one button.', ...call('batch', { steps }) },
    call('click', { uid: '9999' }),
    call('take_screenshot'),
    'The name is filled in.',
  ];
  await panel.ask('Fill in my name');
  await panel.ending();
  await expect(panel.transcript.locator('[data-nested=true]')).toHaveText([
    'Filled “Name” with “Ada”',
    'Clicked “Check”',
  ]);
  await expect(panel.transcript.getByRole('button', { name: /^Failed Click/ })).toBeVisible();
  await panel.expectAccessible('timeline');
  await panel.transcript.getByRole('button', { name: 'Done Took a screenshot' }).click();
  await expect(panel.transcript.getByRole('img', { name: 'Screenshot' })).toBeVisible();
  await panel.transcript.getByRole('button', { name: /^Done Fill/ }).press('Enter');
  await expect(panel.transcript.getByRole('figure').first()).toContainText('"value": "Ada"');
  await panel.expectAccessible('timeline-open');
});

test('once a long task is done, its routine steps fold away, and what it sent stays in view @slow', async ({
  panel,
  agent,
  model,
  site,
}) => {
  await agent.api.saveSettings({ permissionMode: 'dont-ask' });
  await agent.open(site.serve('<form method=post><button>Order</button></form>'));
  const sums = [1, 2, 3, 4, 5].map((n) => ({ text: `Sum ${n}.`, ...call('calculate', { expression: `${n} * 2` }) }));
  model.script = [...sums, call('click', { target: { name: 'Order' } })];
  const asked = silence(model);
  const steps = panel.transcript.locator('.step');
  await panel.ask('Work it out, and order');
  const stream = await asked;
  await expect(steps).toHaveCount(7);
  stream.end(`${sse(chunk({ content: 'Ordered.' }, 'stop'))}data: [DONE]\n\n`);
  await expect(steps).toHaveText(['Clicked “Order”']);
  await expect(panel.transcript).toContainText('Ordered.');
  await panel.expectAccessible('folded');
  await panel.button('6 steps').press('Enter');
  await expect(steps).toHaveCount(7);
  await expect(panel.transcript).toContainText('Sum 5.');
  await expect(panel.button('6 steps')).toBeFocused();
});

test('the end stays in view when a card closes and gives its room back', async ({ panel, model }) => {
  const text = 'A line.\n\n'.repeat(40);
  model.script = [{ text, ...call('ask_user', { question: 'Go on?', options: ['Yes', 'No', 'Later'] }) }];
  const asked = silence(model);
  await panel.ask('Say a lot');
  await expect(panel.button('Yes')).toBeVisible();
  await expect(panel.transcript.getByRole('status')).toBeInViewport();
  await panel.button('Yes').click();
  (await asked).end(`${sse(chunk({ content: `${text}The end.` }, 'stop'))}data: [DONE]\n\n`);
  await expect(panel.transcript.getByText('The end.')).toBeInViewport();
  await expect(panel.button('Jump to the latest')).toBeHidden();
});

test('an answer that streams on leaves the view where the user has wheeled it', async ({ panel, model }) => {
  const asked = silence(model);
  await panel.ask('Say a lot');
  const stream = await asked;
  const say = (last) => stream.write(sse(chunk({ content: `${'A line.\n\n'.repeat(60)}${last}\n\n` })));
  say('The first part.');
  await expect(panel.transcript.getByText('The first part.')).toBeInViewport();
  await panel.transcript.hover();
  await panel.page.mouse.wheel(0, -100_000);
  await expect(panel.transcript.getByText('Say a lot')).toBeInViewport();
  say('The second part.');
  stream.end(`${sse(chunk({}, 'stop'))}data: [DONE]\n\n`);
  await expect(panel.transcript.getByText('The second part.')).toBeAttached();
  await expect(panel.transcript.getByText('Say a lot')).toBeInViewport();
  await panel.button('Jump to the latest').click();
  await expect(panel.transcript.getByText('The second part.')).toBeInViewport();
});
