import { messageOf } from '../../../shared/errors.ts';
import type { Launch, WorkflowService } from '../workflow-service.ts';

/** With no panel to show an error in, a workflow that cannot start gets a failed run. Returns the conversation. */
export async function launchUnattended(workflows: WorkflowService, id: string, launch: Launch): Promise<string> {
  try {
    return (await workflows.launch(id, { ...launch, unattended: true })).conversationId;
  } catch (error) {
    const { workflow } = workflows.library.get(id);
    const thread = { id: '', approved: false, unattended: true, ofClient: false };
    const run = await workflows.services.runs.start({ kind: 'workflow', title: workflow.name, thread });
    await workflows.library.noteRun(id, run.conversationId);
    await run.perform(async () => ({ status: 'failed', text: messageOf(error) }));
    return run.conversationId;
  }
}
