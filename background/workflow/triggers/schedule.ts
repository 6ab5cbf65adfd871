import { nextDue } from '../../../shared/schedule.ts';
import type { SavedWorkflow } from '../../../shared/workflow.ts';
import type { WorkflowService } from '../workflow-service.ts';
import { launchUnattended } from './launch.ts';
import { addNotice } from './notices.ts';

const ALARM = 'schedule';
/** Chrome may ring an alarm this late while it is awake. */
const LATE_MS = 120_000;

/** However many times a workflow was due while the browser slept, it runs once. */
async function runIfDue(
  { id, workflow, triggers: { schedule }, dueAt, runs }: SavedWorkflow,
  workflows: WorkflowService,
): Promise<void> {
  const now = Date.now();
  if (!schedule || dueAt === undefined || dueAt > now) return;
  await workflows.library.update(id, { dueAt: nextDue(schedule.cron, now) });
  const stillRunning = runs.find((conversationId) => workflows.services.runs.inConversation(conversationId));
  const conversationId = stillRunning ?? (await launchUnattended(workflows, id, { input: schedule.input }));
  if (stillRunning || now - dueAt > LATE_MS) await addNotice({ kind: 'missed', name: workflow.name, conversationId });
}

/** One alarm stands for the next workflow that is due. It is set at every start, as an update clears alarms. */
export function keepSchedules(workflows: WorkflowService, recovered: Promise<unknown>): void {
  const { library } = workflows;
  let checking: Promise<unknown> = Promise.allSettled([library.ready, recovered]);
  async function runDue(): Promise<void> {
    await Promise.allSettled(library.all().map((saved) => runIfDue(saved, workflows)));
    const when = Math.min(...library.all().map(({ dueAt }) => dueAt ?? Infinity));
    await (when === Infinity ? chrome.alarms.clear(ALARM) : chrome.alarms.create(ALARM, { when }));
  }
  const check = (): void => {
    checking = checking.then(runDue, runDue);
  };
  library.onChange(check);
  chrome.alarms.onAlarm.addListener(check);
  chrome.runtime.onStartup.addListener(check);
}
