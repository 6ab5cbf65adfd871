import { by } from './driver.ts';
import { expect, test } from './unmasked.ts';

test('each kind of dialog is reported with its text, and waits for an answer', async ({ visit }) => {
  const { call, out } =
    await visit(`<button onclick="alert('Hello'); out.append('seen ')">A</button><button onclick="const yes = confirm('Sure?'); setTimeout(() => out.append(yes + ' '), 200)">C</button>
    <button onclick="out.append(prompt('Name?'))">P</button><p id=out></p>`);
  expect(await call('click', by('A'))).toContain('alert dialog: "Hello"');
  await expect(call('click', by('C'))).rejects.toThrow('handle_dialog');
  expect(await call('take_snapshot')).toContain('"Hello"');
  await call('handle_dialog', { accept: true });
  for (const accept of [false, true]) {
    expect(await call('click', by('C'))).toContain('confirm dialog: "Sure?"');
    expect(await call('handle_dialog', { accept })).toContain(String(accept));
  }
  await call('click', by('P'));
  await call('handle_dialog', { accept: true, promptText: 'Ada' });
  await expect(call('handle_dialog', { accept: true })).rejects.toThrow('No alert');
  expect(await out()).toBe('seen false true Ada');
});

test('an alert on load, and one on a timer, hang nothing', async ({ visit }) => {
  const { call, seen } = await visit(
    `<script>alert('Welcome')</script><button onclick="setTimeout(alert, 1200, 'Late')">Go</button>`,
  );
  expect(seen).toContain('"Welcome"');
  expect(await call('handle_dialog', { accept: true })).toContain('button Go');
  await call('click', by('Go'));
  await expect(call('wait_for', { text: 'Never' })).rejects.toThrow('"Late"');
  await call('handle_dialog', { accept: true });
});

test('the question before leaving a page is put to the model, and staying keeps the edits', async ({
  visit,
  site,
  real,
}) => {
  const url = site.serve('<p>Elsewhere', '/away');
  const { call, tab } = await visit(
    '<input aria-label=Note oninput="onbeforeunload = (event) => event.preventDefault()">',
  );
  await call('click', by('Note'));
  await call('fill', { ...by('Note'), value: 'draft' });
  await expect(call('navigate_page', { url })).rejects.toThrow('loses unsaved changes');
  expect(await call('handle_dialog', { accept: false })).not.toContain('Elsewhere');
  expect(await real.textOf(tab, 'input')).toBe('draft');
  await expect(call('close_page')).rejects.toThrow('loses unsaved changes');
  await call('handle_dialog', { accept: false });
  await expect(call('navigate_page', { url })).rejects.toThrow('loses unsaved changes');
  expect(await call('handle_dialog', { accept: true })).toContain('Elsewhere');
});

test('a print dialog ends the click with advice to ask the user @slow', async ({ visit, real }) => {
  const { attempt, tab } = await visit('<button onclick="print()">Print</button>');
  await real.inExtension((id) => chrome.tabs.update(id, { active: true }), tab);
  expect(await attempt('click', by('Print'))).toMatchObject({
    status: 'failed',
    sent: true,
    text: expect.stringMatching(/Print.*ask_user/),
  });
});
