import { expect, test } from 'vitest';
import { z } from 'zod';
import { startWorker } from '../../e2e/support/engine.ts';
import { chain, graph, node, tool } from '../../e2e/support/workflows.ts';

const worker = await startWorker({});
worker.tools.register({
  name: 'go',
  effect: 'read',
  schema: z.strictObject({ url: z.string(), tries: z.int().optional() }),
});
const go = (parameters, more) => chain([tool('a', 'go', parameters, more)]);
const [a, b, fork, join] = [node('a', 'ROUTE'), node('b', 'ROUTE'), node('fork', 'FORK'), node('join', 'JOIN')];

test.each([
  ['format: This Errand reads format 1', { ...chain([]), format: 2 }],
  ['needs a START node', { ...chain([]), nodes: [node('end', 'END')], edges: [] }],
  ['needs an END node', { ...chain([]), nodes: [node('start', 'START')], edges: [] }],
  ['Node "a": type: Invalid option', chain([node('a', 'TELEPORT')])],
  ['Node "a": id: another node has it too', graph([a, a], 'start>a>end')],
  ['Edge "start" to "x": to: there is no node "x"', graph([], 'start>x')],
  ['Node "a": no edge leads to it', graph([a], 'start>end a>end')],
  ['Node "a": no edge leaves it', graph([a], 'start>a start>end', { when: { 'start>a': 'true' } })],
  ['Node "start": only one of its edges', graph([a], 'start>a>end start>end')],
  ['Edge "start" to "end": when: "1 +" is not valid CEL', graph([], 'start>end', { when: { 'start>end': '1 +' } })],
  ['Node "a": config.toolName: Tool node must have toolName and parameters', chain([node('a', 'TOOL')])],
  ['Node "a": config.toolName: Tool not found: fly', chain([tool('a', 'fly')])],
  ['Node "a": config: Unrecognized key: "retry"', go({ url: 'x' }, { retry: 1 })],
  ['Node "a": config.parameters.url: Parameter validation failed', go({ tries: '{{input.n}}' })],
  ['Node "a": config.parameters: Variable not found: nodes.b', go({ url: '{{nodes.b}}' })],
  [
    'Node "a": config.parameters: Variable not found: input.nmae',
    { ...go({ url: '{{input.nmae}}' }), inputs: { properties: { name: {} } } },
  ],
  ['Node "end": a branch of a FORK must end at its JOIN', graph([fork, a, join], 'start>fork>a>end fork>join>end')],
  ['Node "join": it closes no FORK', chain([join])],
  ['Node "a": it has no LOOP_END', chain([node('a', 'LOOP_START', { while: 'true' })])],
  [
    'Node "join": config.threshold',
    graph(
      [fork, a, b, node('join', 'JOIN', { joinStrategy: 'SUCCESS_COUNT_THRESHOLD', threshold: 3 })],
      'start>fork>a>join>end fork>b>join',
    ),
  ],
  [
    'Node "a": config.code: Line 1: process is not available',
    chain([node('a', 'CODE', { code: 'const run = () => process.env' })]),
  ],
  [
    'Node "a": config.workflow: no saved workflow is called "Nope"',
    chain([node('a', 'SUBGRAPH', { workflow: 'Nope' })]),
  ],
])('refuses with: %s', async (message, file) => {
  await expect(worker.workflows.validate(file)).rejects.toMatchObject({
    name: 'ValidationError',
    message: expect.stringContaining(message),
  });
});

test('input is checked, converted and given its defaults before anything runs', async () => {
  const inputs = {
    type: 'object',
    required: ['age'],
    properties: { name: { type: 'string', default: 'Ada' }, age: { type: 'integer' } },
  };
  const workflow = chain([], { inputs, output: '{{input}}' });
  expect((await worker.execute(workflow, { input: { age: '36' } })).output).toEqual({ name: 'Ada', age: 36 });
  await expect(worker.execute(workflow, { input: { age: 'old' } })).rejects.toThrow(/input: age: .*integer/);
  await expect(worker.execute(workflow, { input: { age: 1, nmae: 'Bo' } })).rejects.toThrow('there is no input "nmae"');
});

test('a workflow that calls itself is refused', async () => {
  const { id, workflow } = await worker.workflows.save(chain([]));
  const recursive = { ...chain([node('a', 'SUBGRAPH', { workflow: workflow.name })]), name: workflow.name };
  await expect(worker.workflows.save(recursive, id)).rejects.toThrow('would call itself');
});
