import { useEffect, useState } from 'react';
import type { Entry, UserMessage } from '../../shared/entries.ts';
import { state } from '../state/store.ts';
import { type WebTab, webTabs } from '../state/window.ts';
import type { Enclose, Enclosures } from './enclosures.ts';

/** A tab that has moved to another site is left out, as mentioning it would grant that site. */
async function tabsMentionedIn({ mentions = [] }: UserMessage): Promise<WebTab[]> {
  return (await webTabs()).filter((tab) => mentions.some(({ id, site }) => id === tab.id && site === tab.site));
}

interface Edited extends Enclosures {
  /** The selected text of the unsent message, which stays behind with that. */
  setAside?: string;
}

/** What goes with an edit. It starts from the tabs of the message that it replaces, whose files the worker keeps. */
export function useEdited(editing?: Entry<UserMessage>): [Edited, Enclose] {
  const [edited, setEdited] = useState<Edited>({ files: [], mentions: [] });
  const enclose: Enclose = (change) => setEdited((now) => ({ ...now, ...change(now) }));
  useEffect(() => {
    setEdited({ files: [], mentions: [], setAside: state.selection });
    if (editing)
      void tabsMentionedIn(editing).then((mentions) => state.editing === editing && enclose(() => ({ mentions })));
  }, [editing]);
  return [edited, enclose];
}
