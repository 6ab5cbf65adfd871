import { FIELDS, serveCrm } from '../support/crm.ts';
import { expect, test } from '../support/workflow-fixtures.ts';

async function record(agent, show) {
  const { conversationId } = await agent.api.startRecording({ tabId: agent.tabId, title: 'Recording' });
  const sees = (text) => agent.event(({ entry }) => entry?.text?.includes(text));
  const { runId } = await sees('\nPage: ');
  await show(sees);
  await agent.api.stop({ runId });
  const { entries } = await agent.ending(conversationId);
  return { entries, ...(await agent.api.draftWorkflow({ conversationId })) };
}

test('a job that the user shows once, across pages, is replayed with other values', async ({
  agent,
  flows,
  model,
  site,
}) => {
  const crm = serveCrm(site);
  crm.form = `${FIELDS}<select aria-label="Team" name="team"><option>Red<option>Blue</select><label><input type="checkbox" name="vip"> VIP</label><button>Add</button>`;
  const page = await agent.open(site.serve('<a href="/new">New contact</a>'));
  const { workflow } = await record(agent, async (sees) => {
    await page.click('a');
    await sees('Email');
    await page.getByLabel('Name').click();
    await page.keyboard.type('Adx\bda');
    await page.getByLabel('Name').fill('Ada');
    await page.getByLabel('Team').press('ArrowDown');
    await page.getByText('VIP').click();
    await page.getByLabel('Email').pressSequentially('a@b.c');
    await page.keyboard.press('Enter');
    await sees('Contact saved');
  });
  expect(workflow.nodes.flatMap(({ config }) => config.toolName ?? [])).toEqual([
    'navigate_page',
    'click',
    'fill',
    'fill',
    'fill',
    'fill',
    'press_key',
  ]);
  expect(workflow.nodes.at(-2).config).toMatchObject({ commit: true, check: { text: 'Contact saved' } });
  expect((await flows.run(workflow, { name: 'Bo', team: 'Red' })).status).toBe('done');
  expect([crm.contacts[1], model.requests]).toEqual([{ name: 'Bo', email: 'a@b.c', team: 'Red', vip: 'on' }, []]);
});

test('recording follows the user into a popup and its frame, and leaves out their password', async ({
  agent,
  chrome,
  flows,
  site,
}) => {
  const send = "fetch('/sent', { method: 'POST', body: word.value + ' ' + code.value })";
  site.serve(
    `<input aria-label="Word" id="word"><input type="password" aria-label="Code" id="code"><button onclick="${send}">Go</button>`,
    '/frame',
  );
  site.serve('<p>Inside</p><iframe src="/frame"></iframe>', '/popup');
  const page = await agent.open(site.serve('<a href="/popup" target="_blank">Open</a>'));
  const bodies = () => site.requests.filter(({ path }) => path === '/sent').map(({ body }) => body);
  const { workflow, entries } = await record(agent, async (sees) => {
    const [popup] = await Promise.all([chrome.waitForEvent('page'), page.click('a')]);
    await sees('Inside');
    const frame = popup.frameLocator('iframe');
    await expect(async () => {
      await frame.getByLabel('Word').fill('plum');
      expect(agent.events.some(({ entry }) => entry?.args?.value === 'plum')).toBe(true);
    }).toPass();
    await frame.getByLabel('Code').fill('open-sesame');
    await frame.getByRole('button').click();
    await agent.event(({ entry }) => entry?.commit);
  });
  expect(JSON.stringify([entries, workflow])).not.toContain('sesame');
  await agent.api.saveSecret({ name: 'password', site: 'app.test', value: 'stored-code' });
  expect((await flows.run(workflow, { word: 'pear' })).status).toBe('done');
  expect(bodies()).toEqual(['plum open-sesame', 'pear stored-code']);
});
