import { expect, test } from 'vitest';
import { namedOutputs } from './named-outputs.ts';

const isNamedBy = (when, id) => namedOutputs({ nodes: [], edges: [{ from: 'a', to: 'b', when }] })(id);

test.each([
  ['{{nodes.open}}', 'open'],
  ['{{ nodes.step-2.rows }}', 'step-2'],
  ['{{nodes.打开}}', '打开'],
  ['{{nodes}}', 'open'],
  ['nodes.open-1 > 0', 'open'],
  ['nodes.?open.orValue(0) > 0', 'open'],
  ["nodes['open'] != ''", 'open'],
  ['nodes\n  .open', 'open'],
  ["nodes.exists(id, id != '')", 'open'],
])('%j may name the output of %s', (text, id) => {
  expect(isNamedBy(text, id)).toBe(true);
});

test.each(['{{nodes.opener}}', '{{input.open}}', 'nodes.?other.orValue(0) > 0'])(
  '%j does not name the output of open',
  (text) => {
    expect(isNamedBy(text, 'open')).toBe(false);
  },
);
