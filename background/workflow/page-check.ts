import { ToolExecutionError } from '../../shared/errors.ts';
import type { NodeConfig } from '../../shared/workflow.ts';
import { pageLinesOf } from '../browser/observed-lines.ts';
import type { Execution } from './execution.ts';

const MARKUP = /\n|\*\*|__|(?<!:)\/\/|''|==|\[\[|\]\(|<\/?[a-z]|`|^[#*-]+ /i;
/** Links, tags and macros, whose insides a page may not show. */
const HIDDEN = /\[\[.*?\]\]|\{\{.*?\}\}|\]\(.*?\)|<.*?>|~~.*?~~/g;
const CHECKED_PHRASES = 3;

/** A site renders the markup in a text that it was sent, so only the plain words of such a text can be looked for. */
function phrasesOf(text: string): string[] {
  if (!MARKUP.test(text)) return [text];
  const phrases = text.replace(HIDDEN, '\n').match(/[\p{L}\p{M}\d]+(?: [\p{L}\p{M}\d]+)*/gu) ?? [];
  return phrases.toSorted((a, b) => b.length - a.length).slice(0, CHECKED_PHRASES);
}

/** Throws unless the page shows the text, and its URL holds the part, that a step should have led to. */
export async function checkPage(
  check: NonNullable<NodeConfig<'TOOL'>['check']>,
  { scope, variables, pending }: Execution,
): Promise<void> {
  const phrases = check.text ? phrasesOf(variables.resolveText(check.text)) : [];
  const last = pending.entries.at(-1);
  for (const text of phrases) {
    // The step's own result has as a rule shown it already.
    const isShown = last?.type === 'step' && pageLinesOf(last).some((line) => line.includes(text));
    if (!isShown && (await scope.execute('wait_for', { text })).status !== 'done')
      throw new ToolExecutionError(`The check failed: the page does not show "${text}".`);
  }
  if (check.url) {
    const part = variables.resolveText(check.url, 'url');
    const { current } = scope.run.tabs;
    const url = current === undefined ? '' : (await chrome.tabs.get(current)).url;
    if (!url?.includes(part))
      throw new ToolExecutionError(`The check failed: the page's address does not hold "${part}".`);
  }
}
