import { ToolExecutionError } from '../../shared/errors.ts';
import type { NodeConfig } from '../../shared/workflow.ts';
import { pageLinesOf } from '../browser/observed-lines.ts';
import type { Execution } from './execution.ts';

/** Throws unless the page shows the text, and its URL holds the part, that a step should have led to. */
export async function checkPage(
  check: NonNullable<NodeConfig<'TOOL'>['check']>,
  { scope, variables, pending }: Execution,
): Promise<void> {
  if (check.text) {
    const text = variables.resolveText(check.text);
    // The step's own result has as a rule shown it already.
    const last = pending.entries.at(-1);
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
