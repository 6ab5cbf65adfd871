import { describe, expect, test } from 'vitest';
import { startWorker } from '../../e2e/support/engine.ts';
import { chain, graph, node, tool } from '../../e2e/support/workflows.ts';
import { updateThreadStatus } from './state-manager.ts';

const never = (_, { signal }) =>
  new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));
const fail = () => Promise.reject(new Error('No luck'));
const TOOLS = { read_echo: (args) => args, read_fail: fail, read_never: never };
const run = async (workflow, options) => (await startWorker(TOOLS)).execute(workflow, options);
const set = (id, name, expression) => node(id, 'VARIABLE', { name, expression });

test('a thread reports its events in order, and records each node', async () => {
  const worker = await startWorker(TOOLS);
  const workflow = chain([tool('echo', 'read_echo', { n: '{{input.n}}' })], {
    output: '{{nodes.echo.n}}',
    config: { tags: ['a'] },
  });
  const result = await worker.execute(workflow, { input: { n: 7 } });
  expect(result).toMatchObject({
    success: true,
    status: 'COMPLETED',
    output: 7,
    nodeResults: { echo: { n: 7 } },
    metadata: { tags: ['a'] },
  });
  const nodeEvents = ['start', 'echo', 'end'].flatMap((id) => [`NODE_STARTED ${id}`, `NODE_COMPLETED ${id}`]);
  expect(worker.threadEvents().map(({ type, nodeId }) => `${type} ${nodeId}`)).toEqual([
    'THREAD_STARTED start',
    ...nodeEvents,
    'THREAD_COMPLETED end',
  ]);
  const entries = await worker.history.read(worker.events[0].conversationId);
  expect(entries.find(({ nodeId }) => nodeId === 'echo')).toMatchObject({
    action: 'tool',
    input: { toolName: 'read_echo', parameters: { n: 7 } },
  });
});

test('the first matching edge is taken, the default only when none matches', async () => {
  const nodes = [node('route', 'ROUTE'), ...['other', 'big', 'odd'].map((id) => set(id, 'way', `'${id}'`))];
  const when = { 'route>big': 'input.n > 10', 'route>odd': 'input.n % 2 == 1' };
  const workflow = graph(nodes, 'start>route>other>end route>big>end route>odd>end', { when, output: '{{way}}' });
  const ways = [];
  for (const n of [11, 3, 2]) ways.push((await run(workflow, { input: { n } })).output);
  expect(ways).toEqual(['big', 'odd', 'other']);
});

test('a route with no match fails with an ERROR event', async () => {
  const worker = await startWorker(TOOLS);
  const { error } = await worker.execute(graph([], 'start>end', { when: { 'start>end': 'false' } }));
  expect(error).toMatchObject({ name: 'ExecutionError', message: expect.stringContaining('No edge from "start"') });
  expect(worker.threadEvents().slice(-2)).toMatchObject([{ type: 'ERROR' }, { type: 'THREAD_FAILED' }]);
});

test('loops nest, collect, break, and skip an empty list', async () => {
  const nodes = [
    node('rows', 'LOOP_START', { over: '{{input.rows}}' }),
    node('cells', 'LOOP_START', { over: '{{item}}' }),
    node('cellsDone', 'LOOP_END', { collect: '{{index}}:{{item}}', breakWhen: "item == 'stop'" }),
    node('rowsDone', 'LOOP_END', { collect: ['{{index}}', '{{nodes.cellsDone}}'] }),
    node('more', 'LOOP_START', { while: 'total < 3' }),
    set('add', 'total', 'total + 1'),
    node('moreDone', 'LOOP_END'),
  ];
  const workflow = chain(nodes, { output: ['{{nodes.rowsDone}}', '{{total}}'], config: { variables: { total: 0 } } });
  const { output } = await run(workflow, { input: { rows: [['a', 'stop', 'b'], [], ['c']] } });
  expect(output).toEqual([
    [
      [0, ['0:a', '1:stop']],
      [1, []],
      [2, ['0:c']],
    ],
    3,
  ]);
});

test('a subgraph sees only its own input, and gives its output', async () => {
  const inner = chain([set('double', 'n', 'input.n * 2')], { output: '{{n}}' });
  const outer = chain([node('call', 'SUBGRAPH', { workflow: inner, input: { n: '{{n}}' } })], {
    config: { variables: { n: 4 } },
    output: ['{{n}}', '{{nodes.call}}'],
  });
  expect((await run(outer)).output).toEqual([4, 8]);
});

describe('limits and errors', () => {
  test.each([
    [{ maxSteps: 2 }, tool('a', 'read_echo'), 'FAILED', 'ExecutionError', 'after 2 steps'],
    [{ timeoutMs: 20 }, tool('a', 'read_never'), 'TIMEOUT', 'TimeoutError', 'more than 20 ms'],
    [
      {},
      tool('a', 'read_never', {}, { timeoutMs: 20 }),
      'FAILED',
      'TimeoutError',
      'Tool execution timeout after 0.02 seconds',
    ],
    [{}, tool('a', 'read_fail'), 'FAILED', 'ToolExecutionError', 'Tool execution failed: No luck'],
    [{}, tool('a', 'read_echo', { x: '{{input.x}}' }), 'FAILED', 'ValidationError', 'Variable not found: input.x'],
  ])('%j with %j ends as %s', async (config, step, status, name, message) => {
    const error = { name, message: expect.stringContaining(message) };
    expect(await run(chain([step], { config }))).toMatchObject({ success: false, status, error });
  });

  test('continueOnError goes on, with the error as the output', async () => {
    const workflow = chain([tool('a', 'read_fail')], {
      config: { continueOnError: true },
      output: '{{nodes.a.error}}',
    });
    expect((await run(workflow)).output).toBe('Tool execution failed: No luck');
  });

  test('a read is retried, and a write that was sent is not', async () => {
    const calls = [];
    const failing = ({ id }) => calls.push(id) && fail();
    const worker = await startWorker({ read_flaky: failing, send: failing });
    for (const id of ['read_flaky', 'send'])
      await worker.execute(chain([tool('a', id, { id }, { retries: 2, retryDelayMs: 0 })]));
    expect(calls).toEqual(['read_flaky', 'read_flaky', 'read_flaky', 'send']);
  });

  test('a write that timed out waits for a person, however often the thread is resumed', async () => {
    let sent = 0;
    let choice = 'nobody';
    const worker = await startWorker({ send: (...call) => ++sent && never(...call) }, () => choice);
    const { threadId, status } = await worker.execute(chain([tool('a', 'send', {}, { timeoutMs: 10, retries: 3 })]));
    const resume = async () => (await worker.execute(await worker.db.get('threads', threadId))).status;
    expect([status, await resume()]).toEqual(['PAUSED', 'PAUSED']);
    choice = 'happened';
    expect([await resume(), sent]).toEqual(['COMPLETED', 1]);
  });
});

describe('joins', () => {
  const BRANCHES = { ok: 'read_echo', bad: 'read_fail', slow: 'read_never' };

  function forked(kinds, join, fork) {
    const steps = kinds.split(' ').map((kind, index) => tool(`b${index}`, BRANCHES[kind], { index }));
    const links = ['start>fork join>end', ...steps.map(({ id }) => `fork>${id}>join`)].join(' ');
    return graph([node('fork', 'FORK', fork), ...steps, node('join', 'JOIN', join)], links);
  }

  test.each([
    ['ALL_COMPLETED', 'ok ok', 'COMPLETED COMPLETED', true],
    ['ALL_COMPLETED', 'slow bad', 'CANCELLED FAILED', false],
    ['ANY_COMPLETED', 'slow ok', 'CANCELLED COMPLETED', true],
    ['ANY_COMPLETED', 'bad bad', 'FAILED FAILED', false],
    ['ALL_FAILED', 'bad bad', 'FAILED FAILED', true],
    ['ALL_FAILED', 'slow ok', 'CANCELLED COMPLETED', false],
    ['ANY_FAILED', 'slow bad', 'CANCELLED FAILED', true],
    ['ANY_FAILED', 'ok ok', 'COMPLETED COMPLETED', false],
    ['SUCCESS_COUNT_THRESHOLD', 'ok slow ok', 'COMPLETED CANCELLED COMPLETED', true],
    ['SUCCESS_COUNT_THRESHOLD', 'bad slow bad', 'FAILED CANCELLED FAILED', false],
  ])('%s over %s leaves %s', async (joinStrategy, kinds, statuses, success) => {
    const worker = await startWorker(TOOLS);
    const result = await worker.execute(forked(kinds, { joinStrategy, threshold: 2 }));
    const children = await Promise.all(result.metadata.childThreadIds.map((id) => worker.db.get('threads', id)));
    expect([children.map(({ status }) => status).join(' '), result.success]).toEqual([statuses, success]);
  });

  test('the finished branches can be read afterwards, and a serial fork stops once the join is met', async () => {
    const { nodeResults } = await run(
      forked('bad ok ok', { joinStrategy: 'ANY_COMPLETED' }, { forkStrategy: 'serial' }),
    );
    expect([nodeResults.b0, nodeResults.b1, nodeResults.b2]).toEqual([undefined, { index: 1 }, undefined]);
  });

  test('a join that is not met in time fails', async () => {
    expect((await run(forked('ok slow', { timeoutMs: 30 }))).error.name).toBe('TimeoutError');
  });

  test('cancel reaches the children and their calls', async () => {
    let waiting = 0;
    const worker = await startWorker({
      read_never(...call) {
        if (++waiting === 2) queueMicrotask(() => worker.workflows.executor.cancel('cancel-me'));
        return never(...call).finally(() => waiting--);
      },
    });
    const { status } = await worker.execute(forked('slow slow'), { threadId: 'cancel-me' });
    expect([status, waiting]).toEqual(['CANCELLED', 0]);
    await expect(worker.workflows.executor.cancel('cancel-me')).rejects.toThrow('Only a running or paused thread');
  });
});

test('a thread has one owner, and goes on with the version that it started on', async () => {
  let second: unknown;
  const worker = await startWorker({
    async read_pause(_, scope) {
      const { executor } = worker.workflows;
      const thread = await worker.db.get('threads', scope.run.record.thread.id);
      second = await executor.execute(thread, { scope }).catch((error) => error.message);
      void executor.pause(thread.id);
    },
  });
  const first = chain([tool('a', 'read_pause')], { output: 'first' });
  const { id } = await worker.workflows.save(first);
  const started = await worker.workflows.launch(id, {});
  expect([(await started.ended).status, second]).toEqual(['paused', 'That thread is running already.']);
  await worker.workflows.save({ ...chain([], { output: 'second' }), name: first.name }, id);
  expect((await (await worker.workflows.resume(started.conversationId)).ended).data).toBe('first');
  const ofThread = worker.threadEvents().filter(({ type }) => type.startsWith('THREAD'));
  expect(ofThread.map(({ type }) => type)).toEqual([
    'THREAD_STARTED',
    'THREAD_PAUSED',
    'THREAD_RESUMED',
    'THREAD_COMPLETED',
  ]);
});

test('a node that fails says so before its thread does, and the thread cannot be started again', async () => {
  const worker = await startWorker(TOOLS);
  const { threadId } = await worker.execute(chain([tool('a', 'read_fail')]));
  const error = 'Tool execution failed: No luck';
  expect(worker.threadEvents().slice(-2)).toMatchObject([
    { type: 'NODE_FAILED', nodeId: 'a', nodeType: 'TOOL', error },
    { type: 'THREAD_FAILED', threadId, error },
  ]);
  const thread = await worker.db.get('threads', threadId);
  await expect(worker.execute(thread)).rejects.toThrow('A thread that is FAILED cannot run.');
  expect(() => updateThreadStatus(thread, 'PAUSED')).toThrow('A thread that is FAILED cannot become PAUSED.');
  expect(() => worker.workflows.executor.pause(threadId)).toThrow('Only a running thread');
  await expect(worker.workflows.executor.resume(threadId)).rejects.toThrow('Only a paused thread');
  await expect(worker.workflows.executor.cancel(threadId)).rejects.toThrow('Only a running or paused thread');
});
