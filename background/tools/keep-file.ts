import type { Step } from '../../shared/entries.ts';
import type { Run } from '../runs/run.ts';
import { saveFile } from '../storage/files.ts';
import { folderOf } from '../storage/folders.ts';

/** Keeps a file that a call made: with the conversation, and in the run's folder if that takes files. */
export async function keepFile(run: Run, file: File, text: string): Promise<Pick<Step, 'file' | 'text'>> {
  const name = await (await folderOf(run.record))?.save?.(file);
  return {
    file: await saveFile(run.conversationId, name ?? file.name, file),
    text: name ? `${text} It is in the user's folder as ${JSON.stringify(name)}.` : text,
  };
}
