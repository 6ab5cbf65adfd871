import type { Step } from '../../shared/entries.ts';
import { ToolExecutionError } from '../../shared/errors.ts';
import type { NodeConfig } from '../../shared/workflow.ts';
import { echoOf } from '../browser/echo.ts';
import { pageLinesOf } from '../browser/observed-lines.ts';
import { refusalsIn, withoutRefusals } from '../browser/refusals.ts';
import type { Execution } from './execution.ts';

type Check = NodeConfig<'TOOL'>['check'];

const MARKUP = /\n|\*\*|__|(?<!:)\/\/|''|==|\[\[|\]\(|<\/?[a-z]|`|^[#*-]+ /i;
/** Links, tags and macros, whose insides a page may not show. */
const HIDDEN = /\[\[.*?\]\]|\{\{.*?\}\}|\]\(.*?\)|<.*?>|~~.*?~~/g;
const CHECKED_PHRASES = 3;
const ERROR_PAGE = /^Page: .*\((HTTP error \d+)\)/m;
/** What a content blocker stops is not the form. */
const SETBACK = /^(?:The page sent a \w+ request, which failed (?!.*BLOCKED_BY_CLIENT)|The form rejects ).*/m;

/**
 * What the page must show, as words and values in turn. A site renders the markup in a text that it was sent, so only
 * the plain words of such a text can be looked for.
 */
function phrasesOf(template: string, { variables }: Execution): string[][] {
  const parts = template.split(/(\{\{.*?\}\})/).map((part) => variables.resolveText(part));
  const text = parts.join('');
  if (!MARKUP.test(text)) return [parts];
  const phrases = text.replace(HIDDEN, '\n').match(/[\p{L}\p{M}\d]+(?: [\p{L}\p{M}\d]+)*/gu) ?? [];
  const longest = phrases.toSorted((a, b) => b.length - a.length).slice(0, CHECKED_PHRASES);
  return longest.map((phrase) => [phrase]);
}

/** A refusal often repeats the value that it refuses, so after a setback only the site's own good news will do. */
function setbackOf({ text }: Step, template = ''): string | undefined {
  const [notes = ''] = text.split(/^Page: /m, 1);
  const expectsNews = /\p{L}/u.test(template.replace(/\{\{.*?\}\}/g, ''));
  const status = ERROR_PAGE.exec(text)?.[1];
  return status ? `The site answered with ${status}.` : expectsNews ? undefined : SETBACK.exec(notes)?.[0];
}

/** The lines that would pass a `fresh` check before its step is taken, such as a heading "Saved people". */
export async function staleLines(check: Check, execution: Execution): Promise<string[]> {
  const { scope, services } = execution;
  const lines: string[] = [];
  for (const parts of check?.fresh && check.text ? phrasesOf(check.text, execution) : [])
    lines.push(...(((await scope.execute(services.looks.linesWith, { parts })).data ?? []) as string[]));
  return lines;
}

/** Throws unless the page shows the text, and its URL holds the part, that the step should have led to. */
export async function checkPage(check: Check, step: Step, stale: string[], execution: Execution): Promise<void> {
  const { scope, services, variables } = execution;
  const setback = step.commit && step.trace && setbackOf(step, check?.text);
  if (setback) throw new ToolExecutionError(`The check failed. ${setback}`);
  if (!check) return;
  const ownWords = `${variables.resolveText(check.text ?? '')} ${JSON.stringify(variables.names.input)}`;
  const excused = step.commit ? refusalsIn(ownWords) : undefined;
  const told =
    stale.length > 0 ? [] : pageLinesOf(step).map((line) => (excused ? withoutRefusals(line, excused) : line));
  for (const parts of check.text ? phrasesOf(check.text, execution) : []) {
    // The step's own result has as a rule shown it already.
    if (told.some(echoOf(parts))) continue;
    // A form that was refused still holds what was typed.
    const look = await scope.execute(services.looks.checkText, { parts, withFields: !step.commit, stale, excused });
    if (look.status !== 'done')
      throw new ToolExecutionError(`The check failed: the page does not show "${parts.join('')}".`);
  }
  if (check.url) {
    const part = variables.resolveText(check.url, 'url');
    const { current } = scope.run.tabs;
    const url = current === undefined ? '' : (await chrome.tabs.get(current)).url;
    if (!url?.includes(part))
      throw new ToolExecutionError(`The check failed: the page's address does not hold "${part}".`);
  }
}

/** The error, with a picture of the page that it happened on if one can be had. */
export async function withScreenshot(error: unknown, { scope, services }: Execution): Promise<unknown> {
  if (!(error instanceof Error) || scope.signal.aborted || ['DeniedError', 'NeedsUserError'].includes(error.name))
    return error;
  return Object.assign(error, { screenshot: (await scope.execute(services.looks.screenshot, {})).image });
}
