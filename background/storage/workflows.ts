import { NotFoundError } from '../../shared/errors.ts';
import type { SavedWorkflow, Workflow } from '../../shared/workflow.ts';
import { database } from './database.ts';

export async function readWorkflows(): Promise<SavedWorkflow[]> {
  return (await database()).getAll('workflows');
}

export async function writeWorkflow(saved: SavedWorkflow): Promise<void> {
  await (await database()).put('workflows', saved);
}

export async function eraseWorkflow(id: string): Promise<void> {
  await (await database()).delete('workflows', id);
}

export async function hashOf(value: unknown): Promise<string> {
  const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(JSON.stringify(value)));
  return new Uint8Array(digest).toHex();
}

/** Keeps the workflow as it is now, for the threads that start on it. Returns its hash. */
export async function pinVersion(workflow: Workflow): Promise<string> {
  const hash = await hashOf(workflow);
  await (await database()).put('workflowVersions', workflow, hash);
  return hash;
}

export async function readVersion(hash: string): Promise<Workflow> {
  const workflow = await (await database()).get('workflowVersions', hash);
  if (!workflow) throw new NotFoundError('The version of the workflow that this run started with is gone.');
  return workflow;
}
