import type { SavedWorkflow } from '../../shared/workflow.ts';
import { useLoaded } from '../state/loaded.ts';
import { worker } from '../state/worker.ts';

/** It is undefined while it loads, and null if there is no such workflow. */
export function useSavedWorkflow(
  workflowId: string,
): [SavedWorkflow | null | undefined, (saved: SavedWorkflow) => void] {
  return useLoaded(
    async () => (await worker.listWorkflows()).find(({ id }) => id === workflowId) ?? null,
    [workflowId],
  );
}
