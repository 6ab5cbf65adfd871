import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { startWorker } from '../../e2e/support/engine.ts';
import { graph, node, tool } from '../../e2e/support/workflows.ts';

const { shape } = fc.letrec((tie) => {
  const parts = fc.array(tie('shape'), { minLength: 1, maxLength: 3 });
  return {
    shape: fc.oneof(
      { maxDepth: 3 },
      fc.record({ kind: fc.constantFrom('send', 'count') }),
      fc.record({ kind: fc.constantFrom('sequence', 'parallel', 'serial', 'subgraph', 'route'), parts }),
      fc.record({ kind: fc.constant('loop'), parts, rounds: fc.nat(2) }),
    ),
  };
});

/** A workflow of that shape, the key of each write that it should send, and its count at the end. */
function build(root, prefix = 'n') {
  const nodes = [];
  const links = [];
  const when = {};
  const add = (from, make) => {
    const id = `${prefix}${nodes.length}`;
    nodes.push(make(id));
    links.push(...[from].flat().map((source) => `${source}>${id}`));
    return id;
  };
  /** Returns the last node, and what one pass does given the text that the loops around it add to a key. */
  function place({ kind, parts, rounds }, from, suffix) {
    const inOrder = (first, text) =>
      parts.reduce(
        (before, part) => {
          const next = place(part, before.last, text);
          return {
            last: next.last,
            count: before.count + next.count,
            keys: (at) => [...before.keys(at), ...next.keys(at)],
          };
        },
        { last: first, count: 0, keys: () => [] },
      );
    if (kind === 'send') {
      const last = add(from, (id) => tool(id, 'send', { key: id + suffix }));
      return { last, count: 0, keys: (at) => [last + at] };
    }
    if (kind === 'count')
      return {
        last: add(from, (id) => node(id, 'VARIABLE', { name: 'count', expression: 'count + 1' })),
        count: 1,
        keys: () => [],
      };
    if (kind === 'sequence') return inOrder(from, suffix);
    if (kind === 'subgraph') {
      const inner = build({ kind: 'sequence', parts }, `${prefix}${nodes.length}s`);
      return {
        last: add(from, (id) => node(id, 'SUBGRAPH', { workflow: inner.workflow, input: { at: suffix } })),
        count: 0,
        keys: inner.keys,
      };
    }
    if (kind === 'route') {
      const route = add(from, (id) => node(id, 'ROUTE'));
      const wrong = add(route, (id) => tool(id, 'send', { key: 'the wrong way' }));
      when[`${route}>${wrong}`] = 'count < 0';
      const body = inOrder(route, suffix);
      return { ...body, last: add([wrong, body.last], (id) => node(id, 'ROUTE')) };
    }
    if (kind === 'loop') {
      const over = [...Array(rounds).keys()];
      const start = add(from, (id) => node(id, 'LOOP_START', { over, as: id }));
      const body = inOrder(start, `${suffix}.{{${start}}}`);
      const keys = (at) => over.flatMap((round) => body.keys(`${at}.${round}`));
      return { last: add(body.last, (id) => node(id, 'LOOP_END')), count: body.count * rounds, keys };
    }
    const fork = add(from, (id) => node(id, 'FORK', { forkStrategy: kind }));
    const branches = parts.map((part) => place(part, fork, suffix));
    const join = add(
      branches.map(({ last }) => last),
      (id) => node(id, 'JOIN'),
    );
    return { last: join, count: 0, keys: (at) => branches.flatMap(({ keys }) => keys(at)) };
  }
  const { last, ...expected } = place(root, 'start', '{{input.at}}');
  const options = { when, output: '{{count}}', config: { variables: { count: 0 } } };
  return { ...expected, workflow: graph(nodes, [...links, `${last}>end`].join(' '), options) };
}

/** Each comes after so many more of the engine's events and of the moments around a write. */
const mishap = fc.record({
  after: fc.nat(40),
  kind: fc.constantFrom('crash', 'crash', 'crash', 'pause', 'pause', 'cancel'),
});

async function live({ workflow }, mishaps) {
  const sent = [];
  // The user looks at the server, and tells the truth.
  const answer = ({ kind, action }) =>
    kind === 'workflow' ? 'allow' : sent.includes(/\(key: (.*)\)/.exec(action)[1]) ? 'happened' : 'again';
  const ahead = structuredClone(mishaps);
  let wasCancelled = false;
  let conversationId: string;
  for (let lives = 0; lives <= mishaps.length; lives++) {
    const died = Promise.withResolvers();
    const moment = () => {
      const threadId = worker.runs.inConversation(conversationId)?.record.thread.id;
      if (!worker.isAlive || !threadId || ahead.length === 0 || ahead[0].after-- > 0) return;
      const { kind } = ahead.shift();
      wasCancelled ||= kind === 'cancel';
      if (kind === 'crash') died.resolve(worker.kill());
      else
        Promise.resolve()
          .then(() => worker.workflows.executor[kind](threadId))
          .catch(() => {});
    };
    async function send({ key }) {
      moment();
      if (worker.isAlive) sent.push(key);
      moment();
      await new Promise(setImmediate);
    }
    const worker = await startWorker({ send }, answer);
    worker.runs.subscribe(({ type }) => (type === 'thread' || type === 'entry') && conversationId && moment());
    const finish = async () => {
      if (conversationId) await worker.workflows.recover();
      else {
        const run = await worker.workflows.launch((await worker.workflows.save(workflow)).id, { input: { at: '' } });
        await new Promise((resolve) => worker.runs.subscribe(({ type }) => type === 'thread' && resolve()));
        ({ conversationId } = run);
      }
      for (;;) {
        await worker.runs.inConversation(conversationId)?.ended;
        const threads = await worker.db.getAllFromIndex('threads', 'conversationId', conversationId);
        const root = threads.find(({ parentId }) => !parentId);
        if (root.status !== 'PAUSED') return { root, threads, sent, wasCancelled };
        await worker.workflows.resume(conversationId);
      }
    };
    const result = await Promise.race([
      died.promise,
      finish().catch((error) => (worker.isAlive ? Promise.reject(error) : undefined)),
    ]);
    if (result) return result;
  }
}

test('no pause, cancel or crash loses a step, repeats a write or leaves a thread stuck', {
  timeout: 600_000,
}, async () => {
  const property = fc.property(shape, fc.array(mishap, { maxLength: 5 }), async (root, mishaps) => {
    const built = build(root);
    const { root: thread, threads, sent, wasCancelled } = await live(built, mishaps);
    expect(sent).toEqual([...new Set(sent)]);
    expect(threads.filter(({ status }) => !['COMPLETED', 'CANCELLED'].includes(status))).toEqual([]);
    if (wasCancelled && thread.status === 'CANCELLED')
      return void expect(built.keys('')).toEqual(expect.arrayContaining(sent));
    expect([thread.status, thread.output, sent.toSorted()]).toEqual([
      'COMPLETED',
      built.count,
      built.keys('').toSorted(),
    ]);
  });
  await fc.assert(property, { seed: 2027, numRuns: import.meta.env.MODE === 'slow' ? 1500 : 60 });
});
