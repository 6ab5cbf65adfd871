// The tabs that the user names with `@`.
import { NotFoundError } from '../../shared/errors.ts';
import type { RunRegistry } from '../runs/run-registry.ts';
import type { Scope } from '../tools/tool.ts';
import type { Transcript } from './transcript.ts';

export interface Mention {
  id: number;
  /** The site that the tab showed when it was picked, which is all that picking it grants. */
  site: string;
}

export async function mentionedTab({ id, site }: Mention): Promise<chrome.tabs.Tab> {
  return chrome.tabs.get(id).catch(() => {
    throw new NotFoundError(`The tab on ${site} has closed. Remove it from the message.`);
  });
}

/** Each is read in a branch, so that the task stays on its own page. */
export async function readMentioned(
  tabs: chrome.tabs.Tab[],
  { run, execute }: Scope,
  runs: RunRegistry,
  transcript: Transcript,
): Promise<void> {
  for (const { id = 0 } of tabs) {
    using branch = runs.branch(run, { ...run.record, tabs: { current: id, owned: [id] } });
    const step = await execute('read_page', {}, { run: id === run.tabs.current ? run : branch, deferResult: true });
    await transcript.amend(step, { mentionedPage: id });
    transcript.entries.push(step);
  }
}
