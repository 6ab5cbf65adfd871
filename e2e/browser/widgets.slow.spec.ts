import { build } from 'vite';
import { test as base, by, expect, uidOf } from './driver.ts';

const test = base.extend({
  /** Opens one of the apps in widgets/. `state` gives what the widget's own model holds. */
  widget: async ({ site, visit }, use) =>
    use(async (file) => {
      const input = `${import.meta.dirname}/widgets/${file}`;
      const { output } = await build({
        configFile: false,
        logLevel: 'error',
        build: { write: false, minify: false, rollupOptions: { input } },
      });
      const style = output.find(({ fileName }) => fileName.endsWith('.css'))?.source ?? '';
      site.serve((_, response) => response.setHeader('content-type', 'text/javascript').end(output[0].code), '/app.js');
      const visited = await visit(
        `<style>${style}</style><div id=root></div><script type=module src=/app.js></script>`,
      );
      return { ...visited, state: () => visited.page.evaluate(() => window.state()) };
    }),
});

const fields = (values) => Object.entries(values).map(([name, value]) => ({ ...by(name), value }));

test('a React form with react-select takes every value', async ({ widget }) => {
  const { call, state } = await widget('react-form.jsx');
  await expect(call('fill', { ...by('Country'), value: 'Atlantis' })).rejects.toThrow('has no option');
  await call('fill', { ...by('Tags'), value: 'Blue' });
  await call('fill_form', {
    elements: fields({ Name: 'Ada', Gift: 'true', Size: 'Large', Country: 'Niger', Tags: 'Red' }),
    submit: { name: 'Save' },
  });
  expect(await state()).toEqual({ name: 'Ada', gift: true, size: 'l', country: 'niger', tags: ['blue', 'red'] });
});

test('a Vue form takes every value, in a field that appears on the way too', async ({ widget }) => {
  const { call, state } = await widget('vue-form.js');
  expect(await call('fill_form', { elements: fields({ Name: '李 Ada', Age: '36', Pro: 'true' }) })).toContain('Note');
  await call('fill_form', { elements: fields({ Note: 'One\nTwo' }), submit: { name: 'Save' } });
  expect(await state()).toEqual({ name: '李 Ada', age: 36, plan: 'pro', note: 'One\nTwo', isSaved: true });
});

test("Quill's text is replaced by paragraphs, and its toolbar formats them", async ({ widget }) => {
  const { call, state, uid } = await widget('quill.js');
  await call('fill', { uid: uid('textbox'), value: 'Dear Bo,\n\nSee you.' });
  expect(await state()).toEqual([{ insert: 'Dear Bo,\n\nSee you.\n' }]);
  await call('press_key', { key: 'Control+A' });
  await call('click', by('bold'));
  expect(await state()).toContainEqual({ insert: 'See you.', attributes: { bold: true } });
});

test("CodeMirror's text is replaced exactly, with no bracket or indent added", async ({ widget }) => {
  const { call, state, uid } = await widget('codemirror.js');
  expect(await call('click', { uid: uid('textbox') })).not.toContain('still busy');
  for (const code of [
    'if (a) {\n  b("c");\n}',
    Array.from({ length: 300 }, (_, line) => `  fresh(${line});`).join('\n'),
  ]) {
    expect(await call('fill', { uid: uid('textbox'), value: code })).not.toContain('still busy');
    expect(await state()).toBe(code);
  }
});

test('a date is picked from a calendar, and typed where that is allowed', async ({ widget }) => {
  const { call, state } = await widget('flatpickr.js');
  await expect(call('fill', { ...by('Arrive'), value: '2030-03-21' })).rejects.toThrow(/read-only/);
  const calendar = await call('click', by('Arrive'));
  await call('click', { uid: uidOf(calendar, 'clickable March 21, 2030') });
  await call('fill', { ...by('Leave'), value: '2030-04-02' });
  await call('press_key', { key: 'Enter' });
  expect(await state()).toEqual(['2030-03-21', '2030-04-02']);
});

test('Shoelace components in a dialog are filled and submitted', async ({ widget }) => {
  const { call, state } = await widget('shoelace.js');
  expect(await call('click', by('Edit'))).toContain('(dialog)');
  await call('fill_form', {
    elements: fields({ City: 'Oslo', Team: 'Bees', News: 'true', Dark: 'true' }),
    submit: { name: 'Save' },
  });
  expect(await state()).toEqual({ city: 'Oslo', team: 'b', news: 'on', dark: 'on' });
});

test('SortableJS lists are reordered, by native and by pointer drags', async ({ widget }) => {
  const { call, state } = await widget('sortable.js');
  await call('drag_element', { from_uid: { name: 'Ant' }, to_uid: { name: 'Cat' } });
  await call('drag_element', { from_uid: { name: 'Fir' }, to_uid: { name: 'Oak' } });
  expect(await state()).toEqual(['Bee,Cat,Ant', 'Fir,Oak,Elm']);
});

test('a virtual grid is edited far down, and extracted whole', async ({ widget }) => {
  const { attempt, call, state } = await widget('grid.js');
  expect(await call('scroll', { ...by('Part 3'), direction: 'bottom' })).toContain('Part 399');
  const editing = await call('click', { ...by('1398'), dblClick: true });
  await call('fill', { uid: uidOf(editing, 'textbox'), value: '7' });
  await call('press_key', { key: 'Enter' });
  const rows = await state();
  expect(rows[398]).toEqual({ part: 'Part 398', stock: '7' });
  const { data, text } = await attempt('extract', { fields: ['part', 'stock'] });
  expect(data, text).toEqual({ rows, complete: true });
});
