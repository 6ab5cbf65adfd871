// What the panel can ask about made tools.
import { z } from 'zod';
import type { FactoryMetrics, MadeTool, ToolFile, ToolVersion } from './made-tools.ts';

const toolId = z.string().min(1);

export const factoryRequests = {
  listMadeTools: z.void(),
  listToolVersions: z.object({ toolId }),
  /** An import, or with `toolId` an edit. Either is checked again in full, and becomes a new version. */
  saveMadeTool: z.object({ file: z.unknown(), toolId: toolId.optional() }),
  exportMadeTool: z.object({ toolId }),
  rollBackMadeTool: z.object({ toolId, version: z.int() }),
  keepMadeTool: z.object({ toolId }),
  enableMadeTool: z.object({ toolId, enabled: z.boolean() }),
  deleteMadeTool: z.object({ toolId }),
  getFactoryMetrics: z.void(),
};

export interface FactoryResults {
  listMadeTools: MadeTool[];
  /** Oldest first. */
  listToolVersions: ToolVersion[];
  saveMadeTool: MadeTool;
  exportMadeTool: ToolFile;
  rollBackMadeTool: MadeTool;
  keepMadeTool: MadeTool;
  enableMadeTool: MadeTool;
  deleteMadeTool: undefined;
  getFactoryMetrics: FactoryMetrics;
}
