import { FIELDS } from '../support/crm.ts';
import { record } from '../support/record.ts';
import { expect, test } from '../support/workflow-fixtures.ts';

test.beforeEach(({ site }) => void site.serve('', '/sent'));

test('a job that the user shows once, across pages, is replayed with other values', async ({
  agent,
  crm,
  flows,
  model,
  site,
}) => {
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

const post = (word) => `fetch('/sent', { method: 'POST', body: ${word} })`;
const sentTo = (site) => site.requests.filter(({ path }) => path === '/sent').map(({ body }) => body);
const toolsOf = (workflow) => workflow.nodes.flatMap(({ config }) => config.toolName ?? []).slice(1);
/** A step can be taken for a commit until the news of the real one arrives, so only its latest state counts. */
function commits(agent, count = 1) {
  const latest = () => new Map(agent.events.map(({ entry }) => [entry?.seq, entry?.commit]));
  return expect.poll(() => [...latest().values()].filter(Boolean).length).toBe(count);
}

/** Moves as a hand does, through all that lies on the way. */
async function glide(page, text) {
  const { x, y, width, height } = await page.getByText(text, { exact: true }).boundingBox();
  await page.mouse.move(x + Math.min(width / 2, 20), y + height / 2, { steps: 12 });
}

const ARCHIVE = `<button onclick="${post("'archived'")}">Archive</button>`;
const MENUS = {
  'a style': [
    `<style>li { width: 90px; position: relative } li ul { display: none; position: absolute; top: 0; left: 90px; padding: 0 }
     li:hover > ul { display: block }</style>
     <ul><li><a href="#">Home</a><li><a href="#">File</a><ul><li><span>More</span><ul><li>${ARCHIVE}</ul></ul></ul>`,
    ['Home', 'File', 'More'],
    ['hover', 'hover', 'click'],
  ],
  'a script': [
    `<p>Welcome</p><div onmouseenter="menu.hidden = false" onmouseleave="menu.hidden = true">
     <span>File</span><div id="menu" hidden style="padding: 12px">${ARCHIVE}</div></div>`,
    ['Welcome', 'File'],
    ['hover', 'click'],
  ],
  'a shadow root': [
    `<div><template shadowrootmode="open"><style>div:not(:hover) > button { display: none }</style>
     <p>Welcome</p><div><span>File</span>${ARCHIVE}</div></template></div>`,
    ['Welcome', 'File'],
    ['hover', 'click'],
  ],
  'a row': [
    `<style>tr:not(:hover) button { visibility: hidden }</style>
     <table><tr><td>Oak<td><button>Archive it</button><tr><td>Elm<td>${ARCHIVE}</table>`,
    ['Oak', 'Elm'],
    ['hover', 'click'],
  ],
};
for (const [kind, [html, way, tools]] of Object.entries(MENUS)) {
  test(`a control that ${kind} shows on hover is recorded with the hovers that it needs`, async ({
    agent,
    flows,
    site,
  }) => {
    const page = await agent.open(site.serve(html));
    const { workflow } = await record(agent, async () => {
      for (const text of [...way, 'Archive']) await glide(page, text);
      await page.mouse.down();
      await page.mouse.up();
      await commits(agent);
    });
    expect(toolsOf(workflow)).toEqual(tools);
    const { status, text } = await flows.run(workflow);
    expect([status, sentTo(site)], text).toEqual(['done', ['archived', 'archived']]);
  });
}

test('a menu that a click opens, and text that is selected, add no steps', async ({ agent, site }) => {
  const html = `<p>Some words</p><p>More words</p><button onclick="menu.hidden = false">File</button><button>Edit</button>
    <div id="menu" hidden>${ARCHIVE}</div>`;
  const page = await agent.open(site.serve(html));
  const { workflow } = await record(agent, async () => {
    await glide(page, 'Some words');
    await page.mouse.down();
    await glide(page, 'More words');
    await page.mouse.up();
    await page.getByText('File').click();
    for (const text of ['Edit', 'Archive']) await glide(page, text);
    await page.getByText('Archive').click();
    await commits(agent);
  });
  expect(workflow.nodes.slice(2, -1).map(({ config }) => config.parameters.target.name)).toEqual(['File', 'Archive']);
});

const DRAGS = {
  natively: `<p draggable="true">Card</p>
    <div ondragover="return false" ondrop="${post("'moved'")}" style="height: 90px"><h2>Done</h2></div>`,
  'with the pointer': `<body style="user-select: none"><p onpointerdown="window.held = true">Card</p>
    <div onpointerup="window.held && ${post("'moved'")}" style="height: 90px"><h2>Done</h2></div>`,
};
for (const [how, html] of Object.entries(DRAGS)) {
  test(`a card that is dragged ${how} is dragged again`, async ({ agent, flows, site }) => {
    const page = await agent.open(site.serve(html));
    const { workflow } = await record(agent, async () => {
      await page.getByText('Card').dragTo(page.locator('div'), { steps: 8 });
      await commits(agent);
    });
    expect(toolsOf(workflow)).toEqual(['drag_element']);
    const { status, text } = await flows.run(workflow);
    expect([status, sentTo(site)], text).toEqual(['done', ['moved', 'moved']]);
  });
}

test('a slider that is not an input is recorded by its value, from the pointer or from keys', async ({
  agent,
  flows,
  site,
}) => {
  const html = `<div role="slider" id="level" tabindex="0" aria-label="Level" aria-valuenow="0" style="height: 20px"
    onpointerdown="this.ariaValueNow = 5" onkeydown="this.ariaValueNow -= event.key === 'ArrowUp' ? -1 : 1"></div>
    <button onclick="${post('level.ariaValueNow')}">Set</button>`;
  const page = await agent.open(site.serve(html));
  const { workflow } = await record(agent, async () => {
    await page.getByRole('slider').click();
    await page.keyboard.press('ArrowUp');
    await page.getByText('Set').click();
    await commits(agent);
  });
  expect([toolsOf(workflow), workflow.inputs.properties.level.default]).toEqual([['fill', 'click'], '6']);
  const { status, text } = await flows.run(workflow, { level: '3' });
  expect([status, sentTo(site)], text).toEqual(['done', ['6', '3']]);
});

test('the answers to a prompt and a confirm are recorded, and what was typed is an input', async ({
  agent,
  flows,
  site,
}) => {
  const rename = `const to = prompt('New name?'); if (confirm('Sure?')) ${post('to')}`;
  const page = await agent.open(site.serve(`<p ondblclick="${rename}">Report</p>`));
  const { workflow } = await record(agent, async (sees) => {
    page.on('dialog', async (dialog) => {
      await (dialog.type() === 'prompt' ? agent.event(({ entry }) => entry?.args?.dblClick) : sees('handle_dialog'));
      await dialog.accept('Plums');
    });
    await page.getByText('Report').dblclick();
    await commits(agent);
  });
  expect(toolsOf(workflow)).toEqual(['click', 'handle_dialog', 'handle_dialog']);
  const { status, text } = await flows.run(workflow, { answer: 'Pears' });
  expect([status, sentTo(site)], text).toEqual(['done', ['Plums', 'Pears']]);
});
