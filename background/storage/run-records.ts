import type { ChatOptions } from '../../shared/chat-options.ts';
import type { RunKind, Usage } from '../../shared/entries.ts';
import { database } from './database.ts';

/** What the user allowed for one task, and what the task has seen. Site lists hold patterns (see `covers`). */
export interface Grants {
  sites: string[];
  /** The servers of a tools file that the user named. They exchange data with `sites`, and cannot be browsed. */
  endpoints: string[];
  readAnySite: boolean;
  /** Sites whose content has reached the run. */
  readSites: string[];
  /** Sites that the user let receive text, although it may come from elsewhere. */
  carrySites: string[];
  /** Controls that the user approved for the rest of the task. */
  controls: string[];
  confirmAll: boolean;
  /** Sites on which nothing needs confirming. */
  trustedSites: string[];
}

export interface Tabs {
  current?: number;
  owned: number[];
}

/** The uids that a conversation has given out. Each range maps consecutive uids to consecutive refs of a document. */
export interface UidLedger {
  next: number;
  ranges: { documentId: string; uid: number; ref: number; count: number }[];
}

/** What a run needs, beside its entries, to be taken up again. */
export interface RunRecord {
  id: string;
  conversationId: string;
  kind: RunKind;
  state: 'running' | 'ended';
  startedAt: number;
  usage?: Usage;
  /** How long a resumed batch had run before. Its usage is carried over too. */
  earlierMs?: number;
  /** Tab ids mean something only within one life of the browser. */
  browserSession: string;
  tabs: Tabs;
  /** The address in the tab that the user asked from, as the run left it. */
  userPage?: string;
  grants: Grants;
  /** Handed on to the conversation's next run, so that no uid is ever used twice in it. */
  uids?: UidLedger;
  /** Set for a chat that belongs to the panel, which is the kind that outlives the worker. */
  chat?: ChatOptions;
  /** The user has the page, which a restarted worker must not look at either. */
  isHandedOver?: boolean;
  /** When the handover that is under way began. */
  handedOverAt?: number;
  /** Set for a workflow's run. One that a client started waits for a client to resume it. */
  thread?: { id: string; approved: boolean; unattended: boolean; ofClient: boolean };
  /** The name of the program that started the run. */
  client?: string;
}

const endedKey = ({ id }: RunRecord): string => `ended:${id}`;

export async function saveRunRecord(record: RunRecord): Promise<void> {
  try {
    await (await database()).put('runs', record);
  } catch (error) {
    // Session storage needs no disk. Without this mark, the next worker would take up a run that is over.
    if (record.state === 'ended') await chrome.storage.session.set({ [endedKey(record)]: true });
    throw error;
  }
}

export async function lastRunOf(conversationId: string): Promise<RunRecord | undefined> {
  return (await database()).get('runs', conversationId);
}

export async function unendedRuns(): Promise<RunRecord[]> {
  const marks = await chrome.storage.session.getKeys();
  const records = await (await database()).getAllFromIndex('runs', 'state', 'running');
  const ended = records.filter((record) => marks.includes(endedKey(record)));
  // The marks go with the browser, so each new worker tries to save them.
  void Promise.allSettled(ended.map(saveEnding));
  return records.filter((record) => !ended.includes(record));
}

/** The conversation may have begun another run meanwhile, whose record must stay. */
async function saveEnding(record: RunRecord): Promise<void> {
  const { store, done } = (await database()).transaction('runs', 'readwrite');
  const isLast = (await store.get(record.conversationId))?.id === record.id;
  await Promise.all([isLast && store.put({ ...record, state: 'ended' }), done]);
}
