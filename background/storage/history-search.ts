import { type IDBPDatabase, openDB } from 'idb';
import type { Conversation } from '../../shared/entries.ts';
import type { SearchHit } from '../../shared/history-api.ts';
import { readEntries } from './journal.ts';

const BEFORE_MATCH = 16;
const EXCERPT_LENGTH = 90;

/** What was said in a conversation, without the pages that it read. */
interface Said {
  id: string;
  updatedAt: number;
  text: string;
}

async function saidIn({ id, kind, updatedAt }: Conversation): Promise<Said> {
  const entries = kind === 'chat' || kind === 'client' ? await readEntries(id) : [];
  const texts = entries.flatMap((entry) => (entry.type === 'user' || entry.type === 'assistant' ? entry.text : []));
  return { id, updatedAt, text: texts.join(' ').normalize('NFKC').replace(/\s+/g, ' ') };
}

/** Finds words anywhere in a text, so that languages without spaces need no dictionary. */
export class HistorySearch {
  #cache?: Promise<IDBPDatabase>;
  #said?: Map<string, Said>;
  #titles = new Map<string, string>();
  #updating: Promise<unknown> = Promise.resolve();

  /** Reads the conversations that have changed. One that is running is read again next time. */
  update(conversations: Conversation[], runningIds: string[]): Promise<void> {
    return this.#inTurn(async (cache) => {
      this.#titles = new Map(conversations.map(({ id, title }) => [id, title.normalize('NFKC')]));
      const known = this.#said ?? new Map<string, Said>((await cache.getAll('said')).map((said) => [said.id, said]));
      this.#said = known;
      const changed: Said[] = [];
      for (const conversation of conversations.filter(({ id, updatedAt }) => known.get(id)?.updatedAt !== updatedAt)) {
        const said = { ...(await saidIn(conversation)), ...(runningIds.includes(conversation.id) && { updatedAt: 0 }) };
        known.set(said.id, said);
        changed.push(said);
      }
      const { store, done } = cache.transaction('said', 'readwrite');
      await Promise.all([...changed.map((said) => store.put(said)), done]);
    });
  }

  /** The conversations that have all the words. */
  async find(query: string): Promise<SearchHit[]> {
    await this.#updating;
    const words = query.normalize('NFKC').match(/\S+/g) ?? [];
    const patterns = words.map((word) => new RegExp(RegExp.escape(word), 'i'));
    return [...this.#titles].flatMap(([id, title]) => {
      const text = this.#said?.get(id)?.text ?? '';
      const [first, ...others] = patterns.filter((pattern) => !pattern.test(title));
      if (!first) return { id, excerpt: '' };
      const at = text.search(first);
      if (at < 0 || !others.every((pattern) => pattern.test(text))) return [];
      const start = Math.max(0, at - BEFORE_MATCH);
      return { id, excerpt: `${start > 0 ? '…' : ''}${text.slice(start, start + EXCERPT_LENGTH)}`.toWellFormed() };
    });
  }

  /** Without an id, it forgets every conversation. */
  forget(id?: string): Promise<void> {
    return this.#inTurn((cache) => {
      if (id) this.#said?.delete(id);
      else this.#said = undefined;
      return id ? cache.delete('said', id) : cache.clear('said');
    });
  }

  /** The cache has a database of its own, as it can be built again and belongs in no backup. */
  #inTurn(work: (cache: IDBPDatabase) => Promise<void>): Promise<void> {
    this.#cache ??= openDB('errand-search', 1, { upgrade: (db) => db.createObjectStore('said', { keyPath: 'id' }) });
    const done = Promise.all([this.#cache, this.#updating]).then(([cache]) => work(cache));
    this.#updating = done.catch(() => {});
    return done;
  }
}
