import type { Template } from './template.ts';

export const extractByPattern: Template = {
  does: 'lists every match of a regular expression in a text: its group if it has exactly one, and otherwise the whole match',
  about: /(?:extract|find|match).*(?:pattern|regex|regular expression)|(?:pattern|regex).*(?:extract|match)|正则/i,
  words: 'extract extractor find match matches matching pattern regex regexp regular expression substrings flags',
  roles: {
    pattern: { types: ['string'], names: /pattern|regex|expr/i },
    flags: { types: ['string'], names: /flag/i, optional: true },
    text: { types: ['string'], names: /./ },
  },
  body: `
  const found = text.matchAll(new RegExp(pattern, (flags ?? '').replace('g', '') + 'g'));
  return [...found].map((match) => (match.length === 2 ? (match[1] ?? '') : match[0]));`,
  tests: [
    { input: { text: 'a1 b22', pattern: '\\d+' }, output: ['1', '22'] },
    { input: { text: 'id=7, id=8', pattern: 'id=(\\d)' }, output: ['7', '8'] },
    { input: { text: 'none', pattern: '\\d' }, output: [] },
  ],
};

export const csvToRows: Template = {
  does: 'reads CSV with a header line into a list of objects whose values stay text',
  about: /(?:parse|read).{0,12}csv|csv.*(?:to|into|转).*(?:json|rows|objects|array|records)/i,
  words: 'convert converter parse read csv header line first delimiter separator format',
  roles: {
    delimiter: { types: ['string'], names: /delim|sep/i, optional: true },
    csv: { types: ['string'], names: /./ },
  },
  body: String.raw`
  const source = csv.replace(/^\uFEFF/, '');
  const header = source.match(/\S.*/)?.[0].replace(/"[^"]*"/g, '') ?? '';
  const by = delimiter ?? [',', ';', '\t'].sort((a, b) => header.split(b).length - header.split(a).length)[0];
  const lines = [['']];
  let quoted = false;
  for (let i = 0; i < source.length; i++) {
    const char = source[i], line = lines.at(-1), last = line.length - 1;
    if (char === '"' && quoted && source[i + 1] === '"') line[last] += source[i++];
    else if (char === '"' && (quoted || line[last] === '')) quoted = !quoted;
    else if (!quoted && char === by) line.push('');
    else if (!quoted && (char === '\n' || char === '\r')) lines.push(['']);
    else line[last] += char;
  }
  if (quoted) throw new Error('A quote is never closed');
  const [names = [], ...rest] = lines.filter((line) => line.some((cell) => cell.trim()));
  if (new Set(names).size < names.length) throw new Error('Two columns have the same name');
  return rest.map((line, n) => {
    if (line.length > names.length) throw new Error('Row ' + (n + 1) + ' has more cells than the header');
    return Object.fromEntries(names.map((name, i) => [name.trim(), line[i] ?? '']));
  });`,
  tests: [
    { input: { csv: 'a,b\r\n1,"x, ""y"""\r\n' }, output: [{ a: '1', b: 'x, "y"' }] },
    { input: { csv: 'a;b\n\n007;"two\nlines"' }, output: [{ a: '007', b: 'two\nlines' }] },
    { input: { csv: '' }, output: [] },
  ],
};

export const rowsToCsv: Template = {
  does: 'writes a list of objects as CSV with a header line, with text that looks like a formula made harmless',
  about: /(?:to|into|as|转).{0,6}csv/i,
  words: 'convert converter write export serialize csv header line delimiter separator format',
  roles: {
    delimiter: { types: ['string'], names: /delim|sep/i, optional: true },
    rows: { types: ['array', 'string'], names: /./ },
  },
  body: String.raw`
  const all = typeof rows === 'string' ? JSON.parse(rows) : rows;
  const by = delimiter ?? ',';
  const names = [...new Set(all.flatMap(Object.keys))];
  const cell = (value) => {
    let text = value && typeof value === 'object' ? JSON.stringify(value) : String(value ?? '');
    if (/^[=+\-@\t\r]/.test(text) && isNaN(text)) text = "'" + text;
    return text.includes(by) || /["\r\n]/.test(text) ? '"' + text.replaceAll('"', '""') + '"' : text;
  };
  return [names, ...all.map((row) => names.map((name) => row[name]))].map((line) => line.map(cell).join(by)).join('\n');`,
  tests: [
    { input: { rows: [{ a: 1 }, { b: 'x, "y"' }] }, output: 'a,b\n1,\n,"x, ""y"""' },
    { input: { rows: [{ a: '=1+1', b: -2 }] }, output: "a,b\n'=1+1,-2" },
    { input: { rows: [] }, output: '' },
  ],
};
