import { useEffect, useState } from 'react';
import type { Entry, UserMessage } from '../../shared/entries.ts';
import { siteOf } from '../../shared/sites.ts';
import { state } from '../state/store.ts';
import { type WebTab, webTabs } from '../state/window.ts';

/** A tab that has moved to another site is left out, as mentioning it would grant that site. */
async function tabsMentionedIn(message: Entry<UserMessage>): Promise<WebTab[]> {
  const reads = state.entries
    .filter((entry) => entry.type === 'step')
    .filter(({ seq, mentionedPage }) => seq > message.seq && mentionedPage)
    .slice(0, message.mentioned?.length ?? 0);
  return (await webTabs()).filter(({ id, site }) =>
    reads.some(({ mentionedPage, data }) => mentionedPage === id && siteOf(Object(data).url) === site),
  );
}

/** The tabs that go with an edit, which starts from those of the message that it replaces. */
export function useMentionsOf(editing?: Entry<UserMessage>): [WebTab[], (tabs: WebTab[]) => void] {
  const [edited, setEdited] = useState<WebTab[]>([]);
  useEffect(() => {
    setEdited([]);
    if (editing) void tabsMentionedIn(editing).then((tabs) => state.editing === editing && setEdited(tabs));
  }, [editing]);
  return [edited, setEdited];
}
