// The tabs that the user names with `@`.
import type { Entry, Mention } from '../../shared/entries.ts';
import { NotFoundError } from '../../shared/errors.ts';
import type { RunRegistry } from '../runs/run-registry.ts';
import type { Scope } from '../tools/tool.ts';
import type { Transcript } from './transcript.ts';

export async function mentionedTab({ id, site }: Mention): Promise<chrome.tabs.Tab> {
  return chrome.tabs.get(id).catch(() => {
    throw new NotFoundError(`The tab on ${site} has closed. Remove it from the message.`);
  });
}

/** The tabs of the messages that await an answer, less those that have been read for them. */
function unreadTabs(entries: readonly Entry[]): Set<number> {
  const unread = new Set<number>();
  for (const entry of entries) {
    if (entry.type === 'assistant') unread.clear();
    if (entry.type === 'user') for (const { id } of entry.mentions ?? []) unread.add(id);
    if (entry.type === 'step' && entry.mentionedPage && entry.error !== 'AbortError')
      unread.delete(entry.mentionedPage);
  }
  return unread;
}

/** Each is read in a branch, so that the task stays on its own page. */
export async function readMentioned({ run, execute }: Scope, runs: RunRegistry, transcript: Transcript): Promise<void> {
  for (const id of unreadTabs(transcript.entries)) {
    if ((runs.ownerOf(id) ?? run) !== run) {
      await transcript.append({ type: 'note', text: `Page ${id} was not read, as another task is working in it.` });
      continue;
    }
    using branch = runs.branch(run, { ...run.record, tabs: { current: id, owned: [id] } });
    const step = await execute('read_page', {}, { run: id === run.tabs.current ? run : branch, deferResult: true });
    await transcript.amend(step, { mentionedPage: id });
    transcript.entries.push(step);
  }
}
