import type { MadeTool, ToolVersion } from '../../shared/made-tools.ts';
import { madeToolsOf, markVersions, versionMadeFor } from '../storage/made-tools.ts';
import { count } from './metrics.ts';
import type { Specification } from './requirement-analyzer.ts';

/** Finds the code that met a requirement before. Its entries are marks on stored versions, and go with them. */
export class ToolCache {
  async get({ hash }: Specification): Promise<ToolVersion | undefined> {
    const version = await versionMadeFor(hash);
    if (version) count('cacheHits');
    return version;
  }

  set({ hash }: Specification, { id, version }: MadeTool): Promise<void> {
    return markVersions(hash, id, version);
  }

  /** Each conversation that asked for the tool has a copy, and any of them would bring the code back. */
  async invalidate(name: string): Promise<void> {
    for (const tool of await madeToolsOf()) if (tool.name === name) await markVersions(undefined, tool.id);
  }
}
