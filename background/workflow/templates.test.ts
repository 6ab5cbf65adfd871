import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { fillIn } from './templates.ts';

const forAnyText = (check) =>
  fc.assert(
    fc.property(
      fc.oneof(fc.string(), fc.string({ unit: 'grapheme' }), fc.constantFrom('{{other}}', '$&')),
      (text) => void check(text),
    ),
    { seed: 1 },
  );

test('a whole reference keeps its type, and a placeholder is left for the door', () => {
  const names = { input: { list: [1, 2], 'first name': 'Ada' } };
  const template = [
    '{{input.list}}',
    '{{ input.list.1 }} of {{input.list.length}}',
    '{{input.first name}}',
    '{{secret:pw}}',
  ];
  expect(fillIn(template, names)).toEqual([[1, 2], '2 of 2', 'Ada', '{{secret:pw}}']);
  expect(() => fillIn('{{input.constructor}}', names)).toThrow('Variable not found');
});

test('a placeholder that was read from a page does not stay one', () => {
  expect(fillIn('{{nodes.read}}', { nodes: { read: '{{secret:pw}}' } })).not.toContain('{{secret:');
});

test('data stays data in text', () =>
  forAnyText((text) => expect(fillIn('<{{text}}>', { text, other: 1 })).toBe(`<${text}>`)));

test('data stays data in a URL', () =>
  forAnyText((text) => {
    const { url } = fillIn({ url: '{{base}}/find?q={{text}}&n=1' }, { base: 'https://a.test/x', text });
    expect([new URL(url).pathname, ...new URL(url).searchParams]).toEqual(['/x/find', ['q', text], ['n', '1']]);
  }));

test('data stays data in a script, inside a string or not', () =>
  forAnyText((text) => {
    const { script } = fillIn({ script: `["a", '<{{text}}>', {{text}}]` }, { text });
    expect(new Function(`return ${script}`)()).toEqual(['a', `<${text}>`, text]);
  }));
