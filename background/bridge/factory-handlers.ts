import type { FactoryResults, factoryRequests } from '../../shared/factory-api.ts';
import type { Handlers } from '../../shared/rpc.ts';
import { readMetrics } from '../factory/metrics.ts';
import type { ToolFactory } from '../factory/tool-factory.ts';
import { madeToolsOf, versionsOf } from '../storage/made-tools.ts';

export function factoryHandlers(factory: ToolFactory): Handlers<typeof factoryRequests, FactoryResults> {
  const { registry } = factory;
  return {
    listMadeTools: () => madeToolsOf(),
    listToolVersions: ({ toolId }) => versionsOf(toolId),
    saveMadeTool: ({ file, toolId }) => factory.import(file, toolId),
    exportMadeTool: ({ toolId }) => registry.export(toolId),
    rollBackMadeTool: ({ toolId, version }) => registry.rollBack(toolId, version),
    keepMadeTool: ({ toolId }) => registry.keep(toolId),
    enableMadeTool: ({ toolId, enabled }) => registry.enable(toolId, enabled),
    deleteMadeTool: async ({ toolId }) => void (await registry.delete(toolId)),
    getFactoryMetrics: readMetrics,
  };
}
