import { by, expect, test, uidOf } from './driver.ts';

const set = (name, value) => ({ ...by(name), value });

test('checkboxes that are hidden behind their labels show their state, and can be set', async ({ visit }) => {
  const hidings = [
    'display:none',
    'opacity:0;position:absolute',
    'position:absolute;width:1px;height:1px;clip:rect(0,0,0,0)',
  ];
  const { call, uid, page } =
    await visit(`${hidings.map((style, n) => `<p><label><input type=checkbox style="${style}"> Box ${n}</label>`).join('')}
    <p><label><input type=checkbox onclick="return false"> Stuck</label>`);
  expect(await call('click', { uid: uid('checkbox Box 0 (unchecked)') })).toContain('now checked');
  await call('fill_form', {
    elements: [0, 1, 2].map((n) => ({ uid: uid(`checkbox Box ${n} (unchecked)`), value: 'true' })),
  });
  await expect(call('fill', set('Stuck', 'true'))).rejects.toThrow('holds "false"');
  await expect(page.locator(':checked')).toHaveCount(3);
});

test('any script, punctuation and emoji arrive exactly, replacing what was there', async ({ visit }) => {
  const { call, page } = await visit(
    '<input aria-label=Plain value=old><input aria-label=Keyed value=old onkeydown="">',
  );
  const text = `o'Neil.+x@a.b "中文" 한국어 👩‍👩‍👧 ~\\`;
  await call('fill_form', { elements: [set('Plain', text), set('Keyed', text)] });
  for (const field of await page.locator('input').all()) await expect(field).toHaveValue(text);
  await call('fill', set('Plain', ''));
  await expect(page.locator('input').first()).toHaveValue('');
});

test('a rich editor that trusts only beforeinput gets two paragraphs', async ({ visit }) => {
  const { call, page } =
    await visit(`<div id=e contenteditable aria-label=Body><p>Old</p></div><script>var model = ['Old'];
    const draw = () => { e.replaceChildren(...model.map((text) => Object.assign(document.createElement('p'), { innerText: text || '\\n' })));
      getSelection().collapse(e.lastChild, 1); };
    e.addEventListener('beforeinput', (event) => { event.preventDefault();
      if (!getSelection().isCollapsed) model = [''];
      if (event.inputType === 'insertParagraph') model.push(''); else model[model.length - 1] += event.data ?? '';
      draw(); });
    e.oninput = draw; e.onkeydown = (event) => { if (event.key === 'Enter') model.push('SENT'); };</script>`);
  await call('fill', set('Body', 'First\nSecond'));
  expect(await page.evaluate(() => model)).toEqual(['First', 'Second']);
});

test('a code editor is one control, is replaced whole, and admits a partial read', async ({ visit }) => {
  const { call, seen, page } =
    await visit(`<div style="position:relative;height:400px"><textarea id=t aria-label=Code style="position:absolute;opacity:0;width:1px;height:1px"></textarea><pre id=view></pre></div><script>
    var model = Array.from({ length: 500 }, (_, n) => 'old ' + n).join('\\n'), isAll = false;
    const draw = () => view.textContent = model.split('\\n').slice(0, 20).join('\\n'); draw();
    t.onkeydown = (event) => { if (event.key === 'a' && (event.ctrlKey || event.metaKey)) isAll = true; };
    t.oninput = () => { model = (isAll ? '' : model) + t.value; t.value = ''; isAll = false; draw(); };</script>`);
  const code = Array.from({ length: 100 }, (_, n) => `  line(${n});`).join('\n');
  const result = await call('fill', { uid: uidOf(seen, 'textbox Code (code editor, only drawn lines'), value: code });
  expect(result).toContain('only the drawn lines could be checked');
  expect(await page.evaluate(() => model)).toBe(code);
});

test('a mask that reads keys, and a code in six boxes, get every digit', async ({ visit }) => {
  const { call, page } =
    await visit(`<input id=phone aria-label=Phone><p>${[1, 2, 3, 4, 5, 6].map((n) => `<input maxlength=1 aria-label="Digit ${n}" oninput="setTimeout(() => this.nextSibling?.focus())">`).join('')}</p><script>var digits = '';
    phone.addEventListener('keydown', (event) => { event.preventDefault(); if (/^\\d$/.test(event.key)) digits += event.key;
      phone.value = digits.replace(/(\\d{3})(\\d{3})(\\d+)/, '($1) $2-$3'); });</script>`);
  expect(await call('fill', set('Phone', '5551234567'))).toContain('= "(555) 123-4567"');
  await call('fill', set('Digit 1', '490217'));
  expect(
    await page.evaluate(() => [digits, [...document.querySelectorAll('p input')].map(({ value }) => value).join()]),
  ).toEqual(['5551234567', '4,9,0,2,1,7']);
});

test('a field that replaces itself after the focus still ends up with all the text', async ({ visit }) => {
  const { call, page } = await visit(
    `<input aria-label=To onfocus="setTimeout(() => this.outerHTML = '<input aria-label=To>', 150)">`,
  );
  await call('fill', set('To', 'ada@example.test'));
  await expect(page.locator('input:not([onfocus])')).toHaveValue('ada@example.test');
});

test('a field that cuts the text fails the call, and the form is not submitted', async ({ visit }) => {
  const { call, out } = await visit(
    '<input aria-label=Short maxlength=3><button onclick="out.append(1)">Go</button><p id=out></p>',
  );
  await expect(call('fill_form', { elements: [set('Short', 'abcdef')], submit: { name: 'Go' } })).rejects.toThrow(
    /did not submit.*holds "abc"/,
  );
  expect(await out()).toBe('');
});

test('Enter submits a form, and shortcuts edit', async ({ visit, site }) => {
  site.serve('<p>Results', '/search');
  const { call } = await visit('<form action=/search><input name=q aria-label=Q value=old></form>');
  await call('click', by('Q'));
  for (const key of ['Control+A', 'n', 'Shift+e', '+', 'x', 'backspace']) await call('press_key', { key });
  await expect(call('press_key', { key: 'hello' })).rejects.toThrow('is not a key');
  expect(await call('press_key', { key: 'Enter' })).toContain('Results');
  expect(site.requests.find(({ path }) => path === '/search').query).toBe('?q=nE%2B');
});

test('line breaks never press Enter', async ({ visit }) => {
  const { call, page, out } = await visit(
    `<textarea aria-label=Chat onkeydown="event.key === 'Enter' && out.append('sent')"></textarea><form onsubmit="out.append('sent'); return false"><input aria-label=Line onkeydown=""></form><p id=out></p>`,
  );
  await call('fill', set('Chat', 'one\ntwo\r\nthree'));
  await expect(call('fill', set('Line', 'one\ntwo'))).rejects.toThrow('one line');
  await expect(page.locator('textarea')).toHaveValue('one\ntwo\nthree');
  expect(await out()).toBe('');
});

test('a select takes a label, a value or a click on an option, and lists its options on a miss', async ({ visit }) => {
  const { call, out } = await visit(
    `<select aria-label=Land onchange="out.append(this.value + ';')"><option value="">None<option value=fr>France<option value=de>Germany<option disabled>Mars</select><p id=out></p>`,
  );
  for (const value of ['france', 'de', '']) await call('fill', set('Land', value));
  await call('click', { uid: uidOf(await call('find', { text: 'Germany' }), 'option') });
  await expect(call('fill', set('Land', 'Spain'))).rejects.toThrow('It has "None", "France", "Germany".');
  await expect(call('fill', set('Land', 'Mars'))).rejects.toThrow('disabled');
  expect(await out()).toBe('fr;de;;de;');
});

test('comboboxes are opened, and their late option is picked', async ({ visit }) => {
  const { call, out } =
    await visit(`<input role=combobox aria-label=City oninput="offer(this, ['Parma', 'Paris'])"><div role=combobox aria-label=Size tabindex=0 onclick="offer(this, ['S', 'L'])">Choose</div><p id=out></p><script>
    let timer; function offer(box, names) { clearTimeout(timer); timer = setTimeout(() => {
      document.querySelector('ul')?.remove();
      const list = document.body.appendChild(document.createElement('ul'));
      list.innerHTML = names.map((name) => '<li role=option>' + name).join('');
      list.onclick = ({ target }) => { out.append(box.value = box.textContent = target.textContent); list.remove(); }; }, 600); }</script>`);
  expect(await call('fill', set('City', 'Par'))).toMatch(/no suggestion is picked[\s\S]*option Parma/);
  await call('fill', set('City', 'Paris'));
  await call('fill', set('Size', 'L'));
  await expect(call('fill', set('Size', 'XL'))).rejects.toThrow('It has "S", "L"');
  expect(await out()).toBe('ParisL');
});

test('dates, ranges and colours are set with events, and bad values are refused', async ({ visit }) => {
  const good = { date: '2024-02-29', time: '13:05', month: '2024-07', range: '70', color: '#ff8800' };
  const { call, out } = await visit(
    `<div onchange="out.append(event.target.value + ' ')">${Object.keys(good)
      .map((type) => `<input type=${type} aria-label=${type}>`)
      .join('')}</div><input aria-label=fixed readonly><p id=out></p>`,
  );
  await call('fill_form', { elements: Object.entries(good).map(([name, value]) => set(name, value)) });
  for (const [name, value] of Object.entries({ date: '2023-02-30', range: '170', color: 'reddish' })) {
    await expect(call('fill', set(name, value))).rejects.toThrow('does not take');
  }
  await expect(call('fill', set('fixed', 'x'))).rejects.toThrow('read-only');
  expect(await out()).toBe(`${Object.values(good).join(' ')} `);
});

test('a save that is refused reports the native message, or the red text', async ({ visit }) => {
  const { call, uid } = await visit(
    `<form onsubmit="problem.textContent = 'That code has expired'; return false"><label>Name <input required></label><label>Code <input><span id=problem></span></label><button>Save</button></form>`,
  );
  expect(await call('click', by('Save'))).toMatch(/The form rejects textbox "Name": Please fill/);
  expect(await call('fill_form', { elements: [set('Name', 'A')], submit: uid('button Save') })).toContain(
    'That code has expired',
  );
  await call('fill', { uid: uid('textbox Code'), value: 'B' });
});

test('a form is filled through a select that loads the next one', async ({ visit }) => {
  const { call, page } = await visit(
    `<select aria-label=Land onchange="setTimeout(() => town.add(new Option('Lyon')), 200)"><option><option>France</select><select id=town aria-label=Town><option></select>`,
  );
  await call('fill_form', { elements: [set('Land', 'France'), set('Town', 'Lyon')] });
  await expect(page.locator('#town')).toHaveValue('Lyon');
});

test('a mixed checkbox can be cleared', async ({ visit }) => {
  const { call, page } = await visit(
    '<label><input type=checkbox id=box>All</label><script>box.indeterminate = true</script>',
  );
  await call('fill', { ...by('All'), value: 'false' });
  expect(await page.evaluate(() => [box.checked, box.indeterminate])).toEqual([false, false]);
});

test('a form is not submitted with a value that the page rewrites as the field is left', async ({ visit }) => {
  const { call, out } = await visit(`<form onsubmit="out.textContent = 'Sent'; return false">
    <input aria-label=Count onchange="value = 9"><input aria-label=Note><button>Go</button></form><p id=out>-</p>`);
  const [count, note] = [
    { ...by('Count'), value: '5' },
    { ...by('Note'), value: 'x' },
  ];
  for (const elements of [
    [note, count],
    [count, note],
  ])
    await expect(call('fill_form', { elements, submit: { name: 'Go' } })).rejects.toThrow('holds "9"');
  expect(await out()).toBe('-');
});

test('a suggestion that the page does not take is not reported as picked', async ({ visit }) => {
  const box = (name, onPick) => `<section><div><input role=combobox aria-label=${name} aria-controls=${name}
    oninput="${name}.hidden = false"></div></section>
    <ul id=${name} hidden><li role=option onclick="const input = document.querySelector('[aria-label=${name}]'); ${onPick}">Paris</ul>`;
  const { call } = await visit(
    box('Deaf', '') +
      box('Cleared', "input.value = ''; Cleared.hidden = true; Deaf.hidden = true") +
      box('Coded', "input.value = 'CDG'; Coded.hidden = true"),
  );
  await expect(call('fill', set('Deaf', 'Paris'))).rejects.toThrow('does not show it as chosen');
  await expect(call('fill', set('Cleared', 'Paris'))).rejects.toThrow('does not show it as chosen');
  expect(await call('fill', set('Coded', 'Paris'))).toContain('picked "Paris", and it holds "CDG"');
});

test('a field that is saved only when it is left says so', async ({ visit }) => {
  const { call, out } = await visit(`<input aria-label=Note id=note><input aria-label=Plain><p id=out></p>
    <script>note.addEventListener('change', () => out.append(note.value))</script>`);
  expect(await call('fill', set('Plain', 'a'))).not.toContain('press Tab');
  expect(await call('fill', set('Note', 'kept'))).toContain('press Tab');
  await call('press_key', { key: 'Tab' });
  expect(await out()).toBe('kept');
});

test('a form whose fields are named like its own members can be read and sent', async ({ visit }) => {
  const names = ['matches', 'closest', 'contains', 'children', 'id', 'role', 'title', 'method', 'elements', 'labels'];
  const { call, out } = await visit(`<form onsubmit="out.append(this.matches.value); return false">Search
    ${names.map((name) => `<input name=${name} aria-label=${name}>`).join('')}<button>Go</button></form><p id=out></p>`);
  await call('fill_form', { elements: [set('matches', '3')], submit: { name: 'Go' } });
  expect(await out()).toBe('3');
  expect(await call('find', { text: 'Search' })).toContain('Search');
  expect(await call('read_page')).toContain('Search');
});

test('a long form’s fields each get their events, and one that refuses text stops the submit', async ({ visit }) => {
  const { call, out } =
    await visit(`<form onsubmit="out.append('sent'); return false" onchange="out.append(event.target.value)">
    <input aria-label=A oninput="late.disabled = false"><input aria-label=B><input aria-label=C id=late disabled>
    <input aria-label=D onbeforeinput="return !/\\D/.test(event.data ?? '')"><input aria-label=E><input aria-label=F><button>Go</button></form><p id=out></p>`);
  const fill = (values) =>
    call('fill_form', { elements: [...values].map((value, at) => set('ABCDEF'[at], value)), submit: { name: 'Go' } });
  await fill('abc4ef');
  expect(await out()).toBe('abc4efsent');
  await expect(fill('ghixkl')).rejects.toThrow(/did not submit. textbox "D" holds/);
  expect(await out()).not.toMatch(/sent.*sent/);
});

test('a page that hears only of keys going up, or of real input, gets each field', async ({ visit }) => {
  const { call, out } = await visit(`<input aria-label=A><input aria-label=B><input aria-label=C id=strict>
    <input aria-label=D id=late disabled><p id=out></p><script>
    document.addEventListener('keyup', ({ target }) => target !== strict && out.append(target.value));
    strict.addEventListener('beforeinput', ({ isTrusted, data }) => {
      if (isTrusted) out.append(data);
      setTimeout(() => { late.disabled = false }, 300);
    });</script>`);
  await call('fill_form', { elements: [...'abcd'].map((value) => set(value.toUpperCase(), value)) });
  expect(await out()).toBe('abcd');
});
