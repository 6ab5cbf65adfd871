import { NotFoundError } from '../../shared/errors.ts';
import type { MadeTool, ToolVersion } from '../../shared/made-tools.ts';
import { database } from './database.ts';

const versionRange = (toolId: string): IDBKeyRange => IDBKeyRange.bound([toolId, 0], [toolId, Infinity]);

/** With no conversation, those of every conversation and the kept ones. */
export async function madeToolsOf(conversationId?: string): Promise<MadeTool[]> {
  return (await database()).getAllFromIndex('madeTools', 'conversationId', conversationId);
}

export async function readMadeTool(id: string): Promise<MadeTool> {
  const tool = await (await database()).get('madeTools', id);
  if (!tool) throw new NotFoundError('That tool was deleted.');
  return tool;
}

export async function versionsOf(toolId: string): Promise<ToolVersion[]> {
  return (await database()).getAll('toolVersions', versionRange(toolId));
}

export async function readToolVersion({ id, version }: Pick<MadeTool, 'id' | 'version'>): Promise<ToolVersion> {
  const stored = await (await database()).get('toolVersions', [id, version]);
  if (!stored) throw new NotFoundError(`That tool has no version ${version}.`);
  return stored;
}

export async function versionMadeFor(requirementHash: string): Promise<ToolVersion | undefined> {
  return (await database()).getFromIndex('toolVersions', 'requirementHash', requirementHash);
}

/** Sets or clears the requirement that a version is cached for. With no version, that of all the tool's. */
export async function markVersions(
  requirementHash: string | undefined,
  toolId: string,
  version?: number,
): Promise<void> {
  const transaction = (await database()).transaction('toolVersions', 'readwrite');
  const versions = await transaction.store.getAll(version === undefined ? versionRange(toolId) : [toolId, version]);
  await Promise.all([
    ...versions.map((stored) => transaction.store.put({ ...stored, requirementHash })),
    transaction.done,
  ]);
}

export async function writeMadeTool(tool: MadeTool, version?: ToolVersion): Promise<void> {
  const transaction = (await database()).transaction(['madeTools', 'toolVersions'], 'readwrite');
  const versionWritten = version && transaction.objectStore('toolVersions').put(version);
  await Promise.all([transaction.objectStore('madeTools').put(tool), versionWritten, transaction.done]);
}

export async function eraseMadeTool(id: string): Promise<void> {
  const transaction = (await database()).transaction(['madeTools', 'toolVersions'], 'readwrite');
  const versionsErased = transaction.objectStore('toolVersions').delete(versionRange(id));
  await Promise.all([transaction.objectStore('madeTools').delete(id), versionsErased, transaction.done]);
}
