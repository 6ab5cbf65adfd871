import { expect, test } from 'vitest';
import { fileOf, outlineOf, withoutStep, withStepOn } from './outline.ts';
import { findDangling, withId } from './references.ts';

const FORMULA = 'size(nodes.read) > 1';
const outline = outlineOf({
  nodes: [
    { id: 'read', type: 'LLM' },
    { id: 'reader', type: 'ROUTE' },
    { id: 'end', type: 'END', config: { output: ['{{nodes.read.a}} {{nodes.reader}}'] } },
  ],
  edges: [
    { from: 'read', to: 'reader' },
    { from: 'reader', to: 'end', when: 'compare(nodes.read.a, 1) > 0' },
    { from: 'reader', to: 'end', when: FORMULA },
  ],
});

test('references and comparisons follow a step to its new id, and other CEL stays', () => {
  expect(fileOf(withId(outline, outline.steps[0], '读-1'))).toMatchObject({
    nodes: [{ id: '读-1' }, {}, { config: { output: ['{{nodes.读-1.a}} {{nodes.reader}}'] } }],
    edges: [{ from: '读-1' }, { when: 'compare(nodes["读-1"].a, 1) > 0' }, { when: FORMULA }],
  });
});

test('a comparison about a removed step is found', () => {
  expect(findDangling(outline)).toBeUndefined();
  expect(findDangling(withoutStep(outline, 'read'))).toEqual({ id: 'reader', name: 'read' });
});

test('a step that is added on a branch comes after its condition', () => {
  expect(fileOf(withStepOn(outline, outline.edges[2])).edges.slice(2)).toEqual([
    { from: 'reader', to: 'step1', when: FORMULA },
    { from: 'step1', to: 'end' },
  ]);
});
