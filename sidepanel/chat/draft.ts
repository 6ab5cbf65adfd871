import { type RefObject, useEffect, useRef, useState } from 'react';
import type { ChatOptions } from '../../shared/chat-options.ts';
import { pack } from '../../shared/packing.ts';
import type { Suggestion } from '../../shared/replay-api.ts';
import { storedOptions, storeOption } from '../state/chat-options.ts';
import { isWithModel, openRun, report, state, update, usePanel } from '../state/store.ts';
import { showConversation } from '../state/sync.ts';
import { activeTabId, recall, remember, type WebTab } from '../state/window.ts';
import { worker } from '../state/worker.ts';
import { useEdited } from './edited.ts';
import { useEnclosures } from './enclosures.ts';

/** The message that the user is writing. */
export interface Draft {
  box: RefObject<HTMLTextAreaElement | null>;
  text: string;
  setText(text: string): void;
  suggest(text: string): void;
  files: File[];
  setFiles(files: File[]): void;
  selection?: string;
  mentions: WebTab[];
  setMentions(tabs: WebTab[]): void;
  options: ChatOptions;
  setOption(name: keyof ChatOptions, isOn: boolean): void;
  /** A saved workflow that matches the message. Sending the message again passes it over. */
  offer?: Suggestion;
  send(): Promise<void>;
}

export function useDraft(): Draft {
  const box = useRef<HTMLTextAreaElement>(null);
  const [text, write] = useState('');
  const unsent = useRef('');
  const sending = useRef<Promise<void>>(undefined);
  // The shortcut closes the panel as easily as it opens it, so what was typed is kept.
  useEffect(() => void recall('draft').then((kept = '') => setText(kept + unsent.current)), []);
  function setText(typed: string): void {
    write(typed);
    if (state.editing) return;
    unsent.current = typed;
    remember('draft', typed);
  }
  const editing = usePanel((state) => state.editing);
  const kept = useEnclosures();
  const edited = useEdited(editing);
  const [{ files, mentions }, enclose] = editing ? edited : kept;
  const setFiles = (changed: File[]): void => enclose(() => ({ files: changed }));
  const setMentions = (tabs: WebTab[]): void => enclose(() => ({ mentions: tabs }));
  const selected = usePanel((state) => state.selection);
  const selection = editing && selected === edited[0].setAside ? undefined : selected;
  useEffect(() => {
    if (selection) box.current?.focus();
  }, [selection]);
  // An edit borrows the box, and what was in it comes back afterwards.
  useEffect(() => {
    if (!editing) return;
    write(editing.text);
    box.current?.focus();
    return () => write(unsent.current);
  }, [editing]);
  const [options, setOptions] = useState(storedOptions);
  const [offered, setOffered] = useState<{ text: string; offer: Suggestion }>();
  const offer = offered?.text === text ? offered.offer : undefined;
  return {
    offer,
    box,
    text,
    setText,
    files,
    setFiles,
    selection,
    mentions,
    setMentions,
    options,
    suggest(suggestion) {
      setText(suggestion);
      box.current?.focus();
    },
    setOption(name, isOn) {
      storeOption(name, isOn);
      setOptions({ ...options, [name]: isOn });
    },
    async send() {
      setText('');
      enclose(() => ({ files: [], mentions: [] }));
      update({ trouble: undefined, ...(selection && { selection: undefined }) });
      // A message that follows at once waits for the conversation that this one begins.
      const earlier = sending.current;
      const { promise, resolve } = Promise.withResolvers<void>();
      sending.current = promise;
      await earlier;
      // A message in a workflow's or a batch's conversation would take the place of the run that can be resumed.
      const conversationId = isWithModel(state) ? state.conversationId : undefined;
      try {
        const isPlainRequest = files.length + mentions.length === 0 && !selection && !editing && !openRun(state);
        const match = offer || !isPlainRequest ? undefined : await worker.suggestWorkflow({ text });
        setOffered(match && { text, offer: match });
        if (match) return setText(text + (box.current?.value ?? ''));
        const attached = await Promise.all(files.map(pack));
        const sent = await worker.send({
          conversationId,
          text,
          files: attached,
          selection,
          mentions,
          replaces: editing?.seq,
          tabId: await activeTabId(),
          ...options,
        });
        if (state.editing === editing) update({ editing: undefined });
        if (sent.conversationId !== conversationId) showConversation(sent.conversationId);
      } catch (error) {
        setText(text + (box.current?.value ?? ''));
        enclose((added) => ({
          files: [...files, ...added.files],
          mentions: [...mentions, ...added.mentions],
        }));
        update({ selection: state.selection ?? selection });
        report(error);
      } finally {
        resolve();
      }
    },
  };
}
