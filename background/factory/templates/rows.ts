import type { Role, Template } from './template.ts';

const rows: Role = { types: ['array'], names: /./ };
const field: Role = { types: ['string'], names: /field|col|key|by$|prop|attr/i };
const [TEA, RICE, JAM] = [
  { item: 'tea', kind: 'drink', price: 9 },
  { item: 'Rice', kind: 'food', price: '10' },
  { item: 'jam', kind: 'food', price: 2 },
];
const SHOP = [TEA, RICE, JAM];

/** Numbers compare as numbers even when they are written as text, and text ignores case. */
const CELLS = `
  if (rows.length && !rows.some((row) => field in row)) throw new Error('No row has the field "' + field + '"');
  const isNumber = (v) => typeof v === 'number' || (typeof v === 'string' && v.trim() !== '' && !isNaN(v));
  const lower = (v) => String(v ?? '').toLowerCase();
  const compare = (a, b) =>
    isNumber(a) && isNumber(b) ? a - b : isNumber(b) - isNumber(a) || (lower(a) > lower(b)) - (lower(a) < lower(b));`;

export const filterRows: Template = {
  does: 'keeps the rows whose field equals the value, or compares to it as the operator says',
  about: /filter|keep.*(?:rows|items|records)|筛选|过滤/i,
  words: 'filter keep only where whose equal equals match matches matching operator compare condition',
  roles: {
    rows,
    field,
    operator: { types: ['string'], names: /^op|compar/i, optional: true },
    value: { names: /val|equal|match/i },
  },
  body: `${CELLS}
  const ordered = (test) => (cell) => isNumber(cell) === isNumber(value) && test(compare(cell, value));
  const TESTS = [
    [/^(={1,3}|eq|equals?)$/, (cell) => String(cell) === String(value)],
    [/^(!==?|ne|neq|not_?equals?)$/, (cell) => String(cell) !== String(value)],
    [/^(>|gt)$/, ordered((n) => n > 0)], [/^(>=|gte?)$/, ordered((n) => n >= 0)],
    [/^(<|lt)$/, ordered((n) => n < 0)], [/^(<=|lte?)$/, ordered((n) => n <= 0)],
    [/^(contains|includes)$/, (cell) => lower(cell).includes(lower(value))],
  ];
  const test = TESTS.find(([names]) => names.test(lower(operator ?? '=')));
  if (!test) throw new Error('Unknown operator "' + operator + '". Use =, !=, <, <=, >, >= or contains');
  return rows.filter((row) => test[1](row[field]));`,
  tests: [
    { input: { rows: SHOP, field: 'kind', value: 'food' }, output: [RICE, JAM] },
    { input: { rows: SHOP, field: 'price', value: 10 }, output: [RICE] },
    { input: { rows: SHOP, field: 'kind', value: 'toy' }, output: [] },
    { input: { rows: SHOP, field: 'price', operator: '>', value: 5 }, output: [TEA, RICE] },
  ],
};

export const sortRows: Template = {
  does: 'sorts rows by a field, ascending unless told otherwise, with numbers as numbers and text ignoring case',
  about: /sort|order.*(?:rows|items|records)|排序/i,
  words: 'sort sorted order ordered direction ascending descending optionally',
  roles: {
    rows,
    order: { types: ['string', 'boolean'], names: /^(?:desc|reverse|dir|order$|sort_?order)/i, optional: true },
    field,
  },
  body: `${CELLS}
  const sign = order === true || /^desc/i.test(order) ? -1 : 1;
  return rows.toSorted((a, b) => sign * compare(a[field], b[field]));`,
  tests: [
    { input: { rows: SHOP, field: 'price' }, output: [JAM, TEA, RICE] },
    { input: { rows: SHOP, field: 'item' }, output: [JAM, RICE, TEA] },
    { input: { rows: [], field: 'item' }, output: [] },
    { input: { rows: SHOP, field: 'price', order: 'desc' }, output: [RICE, TEA, JAM] },
  ],
};

export const groupRows: Template = {
  does: 'groups rows by a field, into an object from each value to its rows',
  about: /group|分组/i,
  words: 'group groups grouped map mapping keyed',
  roles: { rows, field },
  body: `${CELLS}
  return Object.groupBy(rows, (row) => row[field] ?? '');`,
  tests: [
    { input: { rows: SHOP, field: 'kind' }, output: { drink: [TEA], food: [RICE, JAM] } },
    { input: { rows: [JAM], field: 'price' }, output: { 2: [JAM] } },
    { input: { rows: [], field: 'kind' }, output: {} },
  ],
};
