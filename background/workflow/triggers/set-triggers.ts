import { nextDue } from '../../../shared/schedule.ts';
import type { SavedWorkflow, Triggers } from '../../../shared/workflow.ts';
import type { WorkflowLibrary } from '../workflow-library.ts';
import { checkInput } from '../workflow-validator.ts';

/** A shortcut slot holds one workflow, so it is taken from the one that had it. */
export async function setTriggers(library: WorkflowLibrary, id: string, triggers: Triggers): Promise<SavedWorkflow> {
  const { schedule, shortcut } = triggers;
  if (schedule) checkInput(library.get(id).workflow, schedule.input);
  const dueAt = schedule && nextDue(schedule.cron, Date.now());
  const holder = shortcut && library.all().find((other) => other.id !== id && other.triggers.shortcut === shortcut);
  if (holder) await library.update(holder.id, { triggers: { ...holder.triggers, shortcut: undefined } });
  return library.update(id, { triggers, dueAt });
}
