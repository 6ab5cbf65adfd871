// What goes with an unsent message outlasts the panel, as its text does. Files are too large for session storage.
import { type IDBPDatabase, openDB } from 'idb';
import { useEffect, useState } from 'react';
import { report, state, update, usePanel } from '../state/store.ts';
import { keyOf, remember, type WebTab } from '../state/window.ts';

const STORE = 'enclosures';

export interface Enclosures {
  files: File[];
  mentions: WebTab[];
}

export type Enclose = (change: (now: Enclosures) => Partial<Enclosures>) => void;

type Kept = Enclosures & { selection?: string };

const opened: Promise<IDBPDatabase> = openDB('errand-drafts', 1, { upgrade: (db) => void db.createObjectStore(STORE) });

/** Each record has a mark in session storage. One without is of a browser that has closed, and is thrown away. */
async function restore(): Promise<Kept | undefined> {
  const db = await opened;
  const keys = (await db.getAllKeys(STORE)).map(String);
  const marks = await chrome.storage.session.get(keys);
  await Promise.all(keys.filter((key) => !marks[key]).map((key) => db.delete(STORE, key)));
  return db.get(STORE, await keyOf('enclosures'));
}

async function keep(kept: Kept): Promise<void> {
  const [db, key] = await Promise.all([opened, keyOf('enclosures')]);
  const isEmpty = kept.files.length + kept.mentions.length === 0 && !kept.selection;
  await (isEmpty ? db.delete(STORE, key) : db.put(STORE, kept, key));
  remember('enclosures', isEmpty ? '' : 'kept');
}

export function useEnclosures(): [Enclosures, Enclose] {
  const [enclosures, setEnclosures] = useState<Enclosures>({ files: [], mentions: [] });
  const [isRestored, setRestored] = useState(false);
  const selection = usePanel((state) => state.selection);

  useEffect(() => {
    restore().then((kept) => {
      // What the user has added since the panel opened comes first.
      if (kept) setEnclosures((now) => (now.files.length + now.mentions.length > 0 ? now : kept));
      update({ selection: state.selection ?? kept?.selection });
      setRestored(true);
    }, report);
  }, []);

  useEffect(() => {
    if (isRestored) keep({ ...enclosures, selection }).catch(report);
  }, [isRestored, enclosures, selection]);

  return [enclosures, (change) => setEnclosures((now) => ({ ...now, ...change(now) }))];
}
