// The way back to a page whose tab was lost: the last navigation, and the steps that followed it.
import type { Step } from '../../shared/entries.ts';
import { ExecutionError } from '../../shared/errors.ts';
import type { RunRegistry } from '../runs/run-registry.ts';
import { resultOf } from '../tools/results.ts';
import type { Execution } from './execution.ts';
import type { VariableManager } from './variable-manager.ts';

const MAX_LENGTH = 200;

interface Trail {
  length: number;
  /** False once it holds a commit, a script or too many steps. */
  isRepeatable: boolean;
}

type Move = Pick<Step, 'tool' | 'args'>;

function loadsUrl({ tool, args }: Move): boolean {
  return (tool === 'navigate_page' || tool === 'new_page') && 'url' in Object(args);
}

export function extendTrail({ tabOwner: { variables, scope }, services }: Execution, step: Step): void {
  const usesPage = services.usesPage(step.tool);
  if ((!usesPage && step.fingerprint === undefined) || (step.effect === 'read' && !loadsUrl(step))) return;
  const before = (variables.get('own', 'trail') as Trail | undefined) ?? { length: 0, isRepeatable: false };
  const { length, isRepeatable } = loadsUrl(step) ? { length: 0, isRepeatable: true } : before;
  const staysRepeatable = isRepeatable && usesPage && !step.commit && length < MAX_LENGTH;
  if (staysRepeatable) variables.set('own', `trail ${length}`, { tool: step.tool, args: step.args });
  variables.set('own', 'trail', { length: length + Number(staysRepeatable), isRepeatable: staysRepeatable });
  variables.set('own', 'place', {
    tabs: structuredClone(scope.run.tabs),
    browserSession: scope.run.record.browserSession,
  });
}

export function placeOf(variables: VariableManager): Parameters<RunRegistry['branch']>[1] {
  return variables.get('own', 'place') as Parameters<RunRegistry['branch']>[1];
}

function trailOf({ tabOwner: { variables } }: Execution): (Trail & { moves: Move[] }) | undefined {
  const trail = variables.get('own', 'trail') as Trail | undefined;
  return (
    trail && {
      ...trail,
      moves: Array.from({ length: trail.length }, (_, index) => variables.get('own', `trail ${index}`) as Move),
    }
  );
}

/** Goes back to the last navigation and takes the steps since. Returns false, having done nothing, if that is not safe. */
export async function retraceTrail(execution: Execution): Promise<boolean> {
  const trail = trailOf(execution);
  if (!trail?.isRepeatable) return false;
  for (const { tool, args } of trail.moves) resultOf(await execution.scope.execute(tool, args, { approved: false }));
  return true;
}

const checked = new WeakSet<object>();

/** Before a resumed thread's first step on a page, brings that page back if its tab is gone. */
export async function restorePage(execution: Execution, next: Move): Promise<void> {
  const { scope, services } = execution;
  if (checked.has(scope.run) || !services.usesPage(next.tool)) return;
  checked.add(scope.run);
  const trail = trailOf(execution);
  const { tabs } = scope.run;
  if (!trail || (tabs.current !== undefined && (await chrome.tabs.get(tabs.current).catch(() => undefined)))) return;
  Object.assign(tabs, { current: undefined, owned: [] });
  if (loadsUrl(next) || (await retraceTrail(execution))) return;

  const question = `The workflow's tab was lost after it had sent something. Bring the page back to where step "${execution.thread.currentNodeId}" can go on.`;
  if (execution.options.unattended) throw new ExecutionError(question);
  // Handing over raises a tab, so there has to be one. Loading a URL sends nothing again.
  resultOf(await scope.execute('new_page', trail.moves[0]?.args ?? { url: 'about:blank' }));
  resultOf(await scope.execute('ask_user', { question, kind: 'handover' }));
}
