// Turns a script into one expression that gives plain data, and that ends by itself.
import { type Node, type Program, parse } from 'acorn';
import { full } from 'acorn-walk';
import { messageOf, ValidationError } from '../../../shared/errors.ts';
import { SIGNALS } from '../../../shared/page-protocol.ts';

export const SCRIPT_MS = 10_000;
export const OUT_OF_TIME = 'Errand ended this script.';
const LONGEST_RESULT = 5_000_000;
const LOOP = /^(?:For|ForIn|ForOf|While|DoWhile)Statement$/;
const OPTIONS = { ecmaVersion: 'latest', allowAwaitOutsideFunction: true, allowReturnOutsideFunction: true } as const;

/** Runs in the page, whose own `JSON` may have been tampered with. The debugger sorts keys, so objects go as entries. */
function plainCopy(value: unknown, limit: number): unknown {
  let size = 0;
  const around = new Set<unknown>();
  /** The browser's own objects keep their values in getters on a prototype. */
  function entriesOf(object: object): [string, unknown][] {
    const entries = Object.entries(object);
    if (entries.length === 0) for (const key in object) entries.push([key, Reflect.get(object, key)]);
    return entries;
  }
  function copy(part: unknown): unknown {
    size += typeof part === 'string' ? part.length : 1;
    if (size > limit) throw `The result is over ${limit} characters. Return less.`;
    // A frame's nodes are no instances of this window's classes.
    const node = typeof (part as ChildNode | undefined)?.cloneNode === 'function' ? (part as ChildNode) : undefined;
    if (node) return copy(node.nodeValue ?? (node.cloneNode() as Element).outerHTML?.slice(0, 300) ?? node.nodeName);
    if (part instanceof Promise) throw 'The result holds a promise. Await it, or a list of them with Promise.all.';
    if (part instanceof RegExp) return String(part);
    if (typeof part === 'function' || typeof part === 'symbol') return undefined;
    if (part instanceof Error || typeof part === 'bigint' || (typeof part === 'number' && !Number.isFinite(part)))
      return String(part);
    if (typeof part !== 'object' || part === null) return part;
    if (around.has(part)) throw 'The result refers to itself. Return a part of it.';
    around.add(part);
    const whole =
      Symbol.iterator in part
        ? [...(part as Iterable<unknown>)].map(copy)
        : 'toJSON' in part && typeof part.toJSON === 'function'
          ? copy(part.toJSON())
          : {
              entries: entriesOf(part)
                .map(([key, inner]) => [key, copy(inner)])
                .filter(([, inner]) => inner !== undefined),
            };
    around.delete(part);
    return whole;
  }
  return copy(value);
}

export function valueOfCopy(copy: unknown): unknown {
  if (Array.isArray(copy)) return copy.map(valueOfCopy);
  if (typeof copy !== 'object' || copy === null) return copy;
  const { entries } = copy as { entries: [string, unknown][] };
  return Object.fromEntries(entries.map(([key, inner]) => [key, valueOfCopy(inner)]));
}

/** An object or a nameless function is valid only as an expression, so that is tried first. */
function read(script: string): { source: string; tree: Program } {
  let problem: unknown;
  for (const source of [`(${script.replace(/;\s*$/, '')}\n)`, script]) {
    try {
      return { source, tree: parse(source, OPTIONS) };
    } catch (error) {
      problem = error;
    }
  }
  throw new ValidationError(`The script is not valid JavaScript: ${messageOf(problem)}`);
}

/**
 * The debugger's timeout ends only what runs before the first wait, and Chrome lets no extension end a script later.
 * So each loop looks at the clock. The last statement gives the result.
 */
function bodyOf(script: string): string {
  const { source, tree } = read(script);
  const insertions: [at: number, text: string][] = [];
  full(tree, (node) => {
    const { body } = node as Node & { body: Node };
    if (LOOP.test(node.type)) insertions.push([body.start, '{ errandTick(); '], [body.end, ' }']);
  });
  const last = tree.body.findLast(({ type }) => type !== 'EmptyStatement');
  if (last?.type === 'ExpressionStatement') insertions.push([last.start, ';return ']);
  return insertions
    .sort(([a], [b]) => b - a)
    .reduce((text, [at, inserted]) => text.slice(0, at) + inserted + text.slice(at), source);
}

/** The tab can move to another site before the script arrives, and no page can forge its location. */
export function programOf(script: string, origin: string): string {
  return `((script) => (async () => {
    if (location.origin !== ${JSON.stringify(origin)}) throw 'The tab left the site.';
    let until = Date.now() + ${SCRIPT_MS}, ticks = 0;
    const tick = () => { if (++ticks % 16 === 0 && Date.now() > until) { ticks--; throw ${JSON.stringify(OUT_OF_TIME)}; } };
    const end = () => { until = 0; ticks = 15; };
    addEventListener('${SIGNALS.runEnds}', end);
    try {
      const value = await script(tick);
      return (${plainCopy})(typeof value === 'function' ? await value() : value, ${LONGEST_RESULT});
    } finally {
      removeEventListener('${SIGNALS.runEnds}', end);
      if (Date.now() <= until) until = Infinity;
    }
  })())(async (errandTick) => {${bodyOf(script)}\n})`;
}
