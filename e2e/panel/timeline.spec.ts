import { call, uidIn } from '../support/model.ts';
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

test('steps expand to their arguments, results and screenshots', async ({ panel, model, site, chrome }) => {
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
