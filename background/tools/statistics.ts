import { z } from 'zod';
import type { ToolStatistics } from '../../shared/tools-api.ts';
import type { RunRegistry } from '../runs/run-registry.ts';
import { storedSettings } from '../storage/settings.ts';
import { StoredDocument } from '../storage/stored-document.ts';
import type { ToolService } from './tool-service.ts';

const SAVE_AFTER_MS = 1000;

const Statistics = z.object({ calls: z.number(), failures: z.number(), totalMs: z.number(), lastCalledAt: z.number() });
const stored = new StoredDocument('toolStatistics', z.record(z.string(), Statistics).default({}));

export const readStatistics = (): Promise<Record<string, ToolStatistics>> => stored.get();

/** Counts in memory and saves now and then, so that a call costs no extra write. */
export function keepStatistics(runs: RunRegistry, tools: ToolService): void {
  let isSaveDue = false;
  function save(): void {
    isSaveDue = false;
    stored.update((all) => all).catch(() => {});
  }
  runs.subscribe(async (event) => {
    const step = event.type === 'entry' && event.entry.type === 'step' && event.entry;
    const tool = step && !['running', 'skipped'].includes(step.status) && tools.find(step.tool);
    if (!step || !tool) return;
    const [all, { toolKinds }] = await Promise.all([stored.get(), storedSettings.get()]);
    if (tool.kind === 'stateless' && !toolKinds.stateless.callStatistics) return;
    const { calls = 0, failures = 0, totalMs = 0 } = all[tool.name] ?? {};
    all[tool.name] = {
      calls: calls + 1,
      failures: failures + Number(step.status !== 'done'),
      totalMs: totalMs + step.ms,
      lastCalledAt: step.at,
    };
    if (!isSaveDue) setTimeout(save, SAVE_AFTER_MS);
    isSaveDue = true;
  });
}
