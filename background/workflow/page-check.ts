import { ToolExecutionError } from '../../shared/errors.ts';
import type { NodeConfig } from '../../shared/workflow.ts';
import type { Execution } from './execution.ts';

/** Throws unless the page shows the text, and its URL holds the part, that a step should have led to. */
export async function checkPage(
  check: NonNullable<NodeConfig<'TOOL'>['check']>,
  { scope, variables }: Execution,
): Promise<void> {
  if (check.text) {
    const text = variables.resolveText(check.text);
    const step = await scope.execute('wait_for', { text });
    if (step.status !== 'done') throw new ToolExecutionError(`The check failed: the page does not show "${text}".`);
  }
  if (check.url) {
    const part = variables.resolveText(check.url, 'url');
    const { current } = scope.run.tabs;
    const url = current === undefined ? '' : (await chrome.tabs.get(current)).url;
    if (!url?.includes(part))
      throw new ToolExecutionError(`The check failed: the page's address does not hold "${part}".`);
  }
}
