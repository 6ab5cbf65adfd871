// Turns a script into one expression that gives JSON, and that ends by itself.
import { type Node, type Program, parse } from 'acorn';
import { full } from 'acorn-walk';
import { messageOf, ValidationError } from '../../../shared/errors.ts';

export const SCRIPT_MS = 10_000;
export const OUT_OF_TIME = 'Errand ended this script.';
const LONGEST_RESULT = 5_000_000;
const LOOP = /^(?:For|ForIn|ForOf|While|DoWhile)Statement$/;
const OPTIONS = { ecmaVersion: 'latest', allowAwaitOutsideFunction: true, allowReturnOutsideFunction: true } as const;

/** Plain JSON would show these as `{}`. */
const REPLACER = `(_, part) =>
  part instanceof Element ? part.cloneNode().outerHTML.slice(0, 300)
  : part instanceof Error || typeof part === 'bigint' ? String(part)
  : [Map, Set, NodeList, HTMLCollection].some((kind) => part instanceof kind) ? [...part]
  : part`;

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
    try {
      const value = await script(tick);
      const json = JSON.stringify(typeof value === 'function' ? await value() : value, ${REPLACER});
      if (json?.length > ${LONGEST_RESULT}) throw 'The result is over ${LONGEST_RESULT} characters. Return less.';
      return json;
    } finally {
      if (Date.now() <= until) until = Infinity;
    }
  })())(async (errandTick) => {${bodyOf(script)}\n})`;
}
