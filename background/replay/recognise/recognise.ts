// Matches a request with the one that a workflow was learnt from, with no model. In doubt, it matches nothing.
import type { Suggestion } from '../../../shared/replay-api.ts';
import type { SavedWorkflow, Workflow } from '../../../shared/workflow.ts';
import { standalone } from '../save/values.ts';
import { fitValue } from './fit-value.ts';
import { FILLER, isIn, TURNING, wordsOf } from './words.ts';

const LONGEST_REQUEST = 2000;
const MOST_EXTRA_WORDS = 3;

/** A stretch of the saved request: its words, and the input that followed them. Stretches may come in any order. */
interface Clause {
  text: string;
  input?: string;
}

/** Where a clause's words stand in the new request, and those that have come between them. */
interface Placed extends Clause {
  from: number;
  to: number;
  between: string;
}

type Match = Pick<Suggestion, 'input' | 'unused'>;

const squeezed = (text: string): string =>
  text
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/ ?[.!?。！？]$/, '');

function clausesOf(template: string): Clause[] {
  const parts = squeezed(template).split(/\{\{input\.([^}]+)\}\}/);
  return parts.flatMap((text, index) => (index % 2 === 0 ? { text, input: parts[index + 1] } : []));
}

/** The very same words in the same order. A value may then hold any word. */
function placeInOrder(request: string, clauses: Clause[]): Placed[] | undefined {
  let at = 0;
  const placed: Placed[] = [];
  for (const [index, clause] of clauses.entries()) {
    const isLast = index === clauses.length - 1;
    const finds = [...request.matchAll(standalone(clause.text, 'giu'))].filter((find) => find.index >= at);
    const find = isLast ? finds.at(-1) : finds[0];
    if (!find) return undefined;
    placed.push({ ...clause, from: find.index, to: find.index + find[0].length, between: '' });
    at = find.index + find[0].length + 1;
  }
  return placed;
}

/** Each clause's telling words, in their own order, at the one place where the request has them. */
function placeAnywhere(request: string, clauses: Clause[]): Placed[] | undefined {
  const placed: Placed[] = [];
  for (const clause of clauses) {
    const words = wordsOf(clause.text);
    const telling = words.filter((word) => !isIn(FILLER, word));
    if (telling.length === 0 && !clause.input) continue;
    const wanted = (telling.length > 0 ? telling : words).map((word) => standalone(word).source);
    // Each word is taken where it next stands, and no other place is tried, so that words which repeat cost no time.
    const pattern = wanted.map((word, index) => (index === 0 ? word : `(?=(.{0,30}?)${word})\\${index}(?:${word})`));
    const [find, another] = request.matchAll(new RegExp(pattern.join(''), 'giu'));
    if (!find || another || wanted.length === 0) return undefined;
    placed.push({ ...clause, from: find.index, to: find.index + find[0].length, between: find.slice(1).join(' ') });
  }
  placed.sort((a, b) => a.from - b.from);
  return placed.every(({ to }, index) => to <= (placed[index + 1]?.from ?? Infinity)) ? placed : undefined;
}

function matchOf(
  request: string,
  placed: Placed[] | undefined,
  workflow: Workflow,
  links: string[],
): Match | undefined {
  if (!placed?.[0]) return undefined;
  const input: Record<string, string> = {};
  const rest = [request.slice(0, placed[0].from)];
  for (const [index, { to, between, input: name }] of placed.entries()) {
    const after = request.slice(to, placed[index + 1]?.from);
    const example = name && (workflow.learned?.sent?.[name] ?? Object(workflow.inputs?.properties?.[name]).default);
    const fit = name ? fitValue(after, String(example ?? ''), links) : { value: '', rest: after };
    if (!fit || (name && (input[name] ?? fit.value) !== fit.value)) return undefined;
    if (name) input[name] = fit.value;
    rest.push(between, fit.rest);
  }
  const unused = wordsOf(rest.join(' ')).filter((word) => !isIn(FILLER, word));
  // A name or a number that has no place is a value that the workflow would leave out.
  const isDoubtful = unused.some((word) => isIn(TURNING, word) || /[\p{Lu}\d]/u.test(word));
  return isDoubtful || unused.length > MOST_EXTRA_WORDS ? undefined : { input, unused };
}

/** An input that came from a file has no place in a request, and would run on the old file's value. */
function statesAllInputs({ request, sent = {} }: NonNullable<Workflow['learned']>): boolean {
  const isStated = (value: unknown): boolean =>
    typeof value === 'object'
      ? Object.values(value ?? {}).every(isStated)
      : standalone(String(value), 'iu').test(request);
  return Object.entries(sent).every(([name, value]) => request.includes(`{{input.${name}}}`) || isStated(value));
}

/** The saved workflow that fits the request best, with the request's values as its input. */
export function recognise(given: string, saved: SavedWorkflow[]): Suggestion | undefined {
  if (given.length > LONGEST_REQUEST) return undefined;
  const request = squeezed(given);
  const offers = saved.flatMap(({ id: workflowId, workflow, updatedAt }) => {
    const { name, learned } = workflow;
    const clauses = clausesOf(learned?.request ?? '');
    const words = clauses.flatMap(({ text }) => wordsOf(text));
    if (!learned || words.every((word) => isIn(FILLER, word)) || !statesAllInputs(learned)) return [];
    const links = ['and', 'with', ...words.filter((word) => isIn(FILLER, word))];
    const match =
      matchOf(request, placeInOrder(request, clauses), workflow, []) ??
      matchOf(request, placeAnywhere(request, clauses), workflow, links);
    if (!match) return [];
    const offer = { workflowId, name, ...match, ms: learned.ms, tokens: learned.tokens };
    return { offer, words: words.length, updatedAt };
  });
  offers.sort(
    (a, b) => b.words - a.words || a.offer.unused.length - b.offer.unused.length || b.updatedAt - a.updatedAt,
  );
  return offers[0]?.offer;
}
