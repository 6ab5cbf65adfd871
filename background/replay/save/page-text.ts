// Reads the observations that a run was given, to learn what the page said and what each step changed.
import type { Step } from '../../../shared/entries.ts';
import type { NodeConfig } from '../../../shared/workflow.ts';
import { escapeRegExp } from '../../browser/echo.ts';
import { alertOf, pageLinesOf } from '../../browser/observed-lines.ts';
import { complaintsIn, refusalsIn, withoutRefusals } from '../../browser/refusals.ts';
import { type Inputs, standalone, withinRound } from './values.ts';

const GOOD_NEWS =
  /\b(?:saved|added|thanks?|success\w*|sent|created|updated|submitted|received|deleted|welcome|done|complete\w*|placed)\b|成功|已[\p{Script=Han}]/iu;
const LONGEST_CHECK = 80;
const LONGEST_ANSWER = 3;

/** The path, or what an application has after `#` in its place. */
function routeOf(address = ''): string | undefined {
  const url = URL.parse(address);
  return url?.hash.startsWith('#/') ? url.hash.replace(/\?.*/, '') : url?.pathname;
}

/**
 * What the page should show after the step. It must hold for other inputs too, so it is a value that was just
 * entered, or words with no number in them; news such as "Saved" comes first.
 */
export function checkFor(
  step: Step,
  isNew: (line: string) => boolean,
  inputs: Inputs,
  item?: Record<string, string>,
): NodeConfig<'TOOL'>['check'] {
  const phrases = pageLinesOf(step)
    .filter(isNew)
    .flatMap((line) => line.split(/[\t|]/))
    .map((phrase) => inputs.withinPageText(withinRound(phrase.trim(), item)));
  // After a commit, a replay counts nothing that stands in a sentence such as "Ada is not verified".
  const counts = (part: string, phrase: string): boolean =>
    !step.commit || withoutRefusals(phrase, refusalsIn(part)).includes(part);
  const steady = phrases.flatMap((phrase) =>
    phrase
      .split(/\S*(?<!\{\{[^}]*)\d\S*/)
      .map((part) => part.trim())
      .filter((part) => counts(part, phrase)),
  );
  const usable = steady.filter((part) => part.length >= 3 && part.length <= LONGEST_CHECK && /\p{L}/u.test(part));
  const said = withoutRefusals(phrases.join('\t'), []);
  const echo = /\{\{(?:input|item)\.[^}]+\}\}/.exec(said)?.[0] ?? inputs.echoedIn(said);
  // A short answer is the site's word for success, whatever it says. Its later words may be this record's own.
  const short = phrases.length <= LONGEST_ANSWER ? usable[0] : undefined;
  // One that sounds like a refusal, as "Booked, not yet confirmed" does, has to be expected whole.
  const answer = short && refusalsIn(short).length === 0 ? short.split(' ', 2).join(' ') : short;
  const text = usable.find((part) => GOOD_NEWS.test(part)) ?? (step.commit ? (echo ?? answer) : undefined);

  const [from, to] = [step.trace?.from, step.trace?.to].map((address) => routeOf(address));
  // A part of the path that holds a number or an input names one record.
  const segments = (to ?? '').split('/');
  const end = segments.findIndex((part) => /\d|%/.test(part) || inputs.mentions(part.replace(/[-_+]/g, ' ')));
  const url = to !== from ? segments.slice(0, end < 0 ? undefined : end).join('/') : '';
  if (text || url.length > 1) return { ...(text && { text }), ...(url.length > 1 && { url }) };
  // Only of the same page can a replay tell what is new.
  const isSilent = step.commit && to === from && complaintsIn([...phrases, alertOf(step)].join('\n')).length === 0;
  return isSilent ? { noRefusal: true } : undefined;
}

/** A pattern that finds the value again by the words before it, on its own line or on the one above. */
export function anchorFor(value: string, lines: string[]): string | undefined {
  const found = standalone(value);
  const at = lines.findLastIndex((line) => found.test(line));
  const [before = '', after = ''] = lines[at]?.split(found) ?? [];
  const wordsIn = (text: string): string => /[^\d\t]*$/.exec(text)?.[0].slice(-60).trimStart() ?? '';
  const label = before ? wordsIn(before) : wordsIn(lines[at - 1] ?? '');
  if (at < 0 || !/\p{L}{3}|\p{Script=Han}/u.test(label)) return undefined;
  const ending = /^[^\d\t]{0,12}/.exec(after)?.[0] ?? '';
  const body = /\s/.test(value) || !after || ending ? '(.+?)' : '(\\S+)';
  const pattern = `${escapeRegExp(label)}${before ? '' : '\\n(?:#+ |- )?'}${body}${after ? escapeRegExp(ending) : '$'}`;
  const finds = [...lines.join('\n').matchAll(new RegExp(pattern, 'gm'))];
  return finds.length > 0 && finds.every(([, text]) => text === value) ? pattern : undefined;
}

/** The code of a node that reads such a value from the page, and never guesses. */
export const READ_ANCHORED = `async function run({ pattern, optional }) {
  const page = await tools.take_snapshot({ scope: 'page' });
  const found = new Set([...page.matchAll(new RegExp(pattern, 'gm'))].map((match) => match[1]));
  if (found.size !== 1 && optional) return null;
  if (found.size !== 1) throw new Error('The page has ' + found.size + ' values where it had one: ' + pattern);
  return [...found][0];
}`;
