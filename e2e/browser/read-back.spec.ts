import { by, expect, test } from './driver.ts';

const entries = (values) => Object.entries(values).map(([name, value]) => ({ ...by(name), value }));
const valuesOf = (page) => page.locator('input').evaluateAll((all) => all.map(({ value }) => value));

test('a field that is drawn anew is not mistaken for the one with the focus', async ({ visit }) => {
  const { call, page } = await visit(`<p id=box><label>First <input></label></p><label>Last <input></label>
    <script>box.addEventListener('focusout', () => setTimeout(() => box.innerHTML += ''), { once: true })</script>`);
  await call('fill_form', { elements: entries({ First: 'Ada', Last: 'King' }) });
  expect(await valuesOf(page)).toEqual(['Ada', 'King']);
});

test('fields that empty each other are not both reported as filled', async ({ visit }) => {
  const { call } = await visit(`<input id=a aria-label=Net oninput="b.value = ''">
    <input id=b aria-label=Gross oninput="a.value = ''"><input aria-label=Note>`);
  await expect(call('fill_form', { elements: entries({ Net: '10', Gross: '12', Note: 'x' }) })).rejects.toThrow(
    /Net" holds ""/,
  );
});

test('a picked suggestion that a later field clears is not reported as picked', async ({ visit }) => {
  const { call } = await visit(`<input id=city role=combobox aria-label=City oninput="menu.hidden = false">
    <div id=menu role=listbox hidden><div role=option onclick="menu.hidden = true">Paris</div></div>
    <input aria-label=Country oninput="city.value = ''">`);
  await expect(call('fill_form', { elements: entries({ City: 'Paris', Country: 'France' }) })).rejects.toThrow(
    /City" holds ""/,
  );
});

test('a picker that stays on a longer word has not taken the value', async ({ visit }) => {
  const { call } = await visit(`<div role=combobox tabindex=0 aria-label=Sex onclick="menu.hidden = false">Female</div>
    <div id=menu role=listbox hidden><div role=option onclick="menu.hidden = true">Male</div></div>`);
  await expect(call('fill', { ...by('Sex'), value: 'Male' })).rejects.toThrow('holds "Female"');
});

test('a field that the page has removed is said to be gone', async ({ visit }) => {
  const { call } = await visit('<input id=a aria-label=Team><input aria-label=Plan oninput="window.a?.remove()">');
  expect(await call('fill_form', { elements: entries({ Team: 'X1', Plan: 'Free' }) })).toMatch(/"Team" = [^;]*removed/);
});

test('text is not typed into another field that the page gives the focus to', async ({ visit }) => {
  const { call, page } =
    await visit(`<input id=a aria-label=First><input id=z value=kept><input aria-label=Second><input aria-label=Third>
    <script>a.addEventListener('beforeinput', () => z.focus(), { once: true })</script>`);
  await call('fill_form', { elements: entries({ First: '1', Second: '2', Third: '3' }) });
  expect(await valuesOf(page)).toEqual(['1', 'kept', '2', '3']);
});

test("a script's result keeps what the browser's own objects hold", async ({ visit }) => {
  const { attempt, call } = await visit('<input required><p>Hi</p><iframe></iframe>');
  const script =
    "[document.querySelector('input').validity, document.querySelector('p').firstChild, /a/g, frames[0].document.body]";
  expect((await attempt('evaluate_script', { script })).data).toMatchObject([
    { valueMissing: true },
    'Hi',
    '/a/g',
    '<body></body>',
  ]);
  await expect(call('evaluate_script', { script: '[1].map(async (n) => n)' })).rejects.toThrow('Promise.all');
});
