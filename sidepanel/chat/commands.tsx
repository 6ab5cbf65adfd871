import { type KeyboardEvent, type ReactNode, type TextareaHTMLAttributes, useId, useState } from 'react';
import { commandOf } from '../../shared/command-name.ts';
import { MAX_MENTIONS } from '../../shared/limits.ts';
import { t } from '../i18n.ts';
import { useLoaded } from '../state/loaded.ts';
import { usePanel } from '../state/store.ts';
import { webTabs } from '../state/window.ts';
import { worker } from '../state/worker.ts';
import type { Draft } from './draft.ts';

const MOST_SHOWN = 6;
/** An `@` inside an email address mentions nothing. */
const MENTION = /(?<![\w.+-])@([^\s@]*)$/;

interface Option {
  label: string;
  note: string;
  /** It is typed in full, so Enter sends it. */
  isComplete?: boolean;
  pick(): void;
}

interface Commands {
  menu: ReactNode;
  boxProps: TextareaHTMLAttributes<HTMLTextAreaElement>;
  /** Returns true if the key was for the menu. */
  takesKey(event: KeyboardEvent): boolean;
}

/** The workflows and saved prompts, while the message is a `/` and the start of a name. */
function useSlashOptions({ text, suggest }: Draft): Option[] {
  const typed = /^\/(\S*)$/.exec(text)?.[1]?.toLowerCase();
  const isCommand = typed !== undefined;
  const [saved = []] = useLoaded(() => (isCommand ? worker.listWorkflows() : undefined), [isCommand]);
  const prompts = usePanel(({ view }) => view?.settings.prompts) ?? [];
  if (!isCommand) return [];
  const workflows = saved.map(({ workflow: { name, inputs } }) => ({
    label: `/${commandOf(name)}`,
    note: Object.keys(inputs?.properties ?? {})
      .map((input) => `${input}=…`)
      .join(' '),
    isComplete: commandOf(name) === typed,
    pick: () => suggest(`/${commandOf(name)} `),
  }));
  return [
    ...workflows,
    ...prompts.map(({ name, text }) => ({ label: `/${name}`, note: text, pick: () => suggest(text) })),
  ]
    .filter(({ label }) => label.includes(typed))
    .sort((a, b) => Number(b.label === `/${typed}`) - Number(a.label === `/${typed}`));
}

/** The open tabs, while the cursor is after an `@`. A title stays out of the text, where a site in it would be granted. */
function useTabOptions({ text, box, suggest, mentions, setMentions }: Draft): Option[] {
  const cursor = box.current?.value === text ? box.current.selectionEnd : text.length;
  const [mention, typed] = MENTION.exec(text.slice(0, cursor)) ?? [];
  const isMention = typed !== undefined && mentions.length < MAX_MENTIONS;
  const [tabs = []] = useLoaded(() => (isMention ? webTabs() : undefined), [isMention]);
  if (!isMention) return [];
  return tabs
    .filter(({ id }) => !mentions.some((other) => other.id === id))
    .filter(({ title, site }) => `${title} ${site}`.toLowerCase().includes(typed.toLowerCase()))
    .map((tab) => ({
      label: tab.title,
      note: tab.site,
      pick() {
        setMentions([...mentions, tab]);
        // Changing the box itself first keeps the cursor where the mention was.
        box.current?.setRangeText('', cursor - (mention?.length ?? 0), cursor, 'end');
        suggest(box.current?.value ?? text);
      },
    }));
}

export function useCommands(draft: Draft): Commands {
  const { text } = draft;
  const id = useId();
  const [moves, setMoves] = useState({ text, by: 0, isClosed: false });
  const { by = 0, isClosed = false } = moves.text === text ? moves : {};
  const tabs = useTabOptions(draft);
  const options = [...useSlashOptions(draft), ...tabs].slice(0, MOST_SHOWN);
  const active = options.at(by % options.length);
  if (!active || isClosed) return { menu: null, boxProps: {}, takesKey: () => false };

  function takesKey(event: KeyboardEvent): boolean {
    const { key, shiftKey } = event;
    if (!shiftKey && (key === 'Tab' || (key === 'Enter' && !active?.isComplete))) active?.pick();
    else if (key === 'Escape') setMoves({ text, by, isClosed: true });
    else if (key === 'ArrowDown' || key === 'ArrowUp')
      setMoves({ text, by: by + (key === 'ArrowUp' ? -1 : 1), isClosed });
    else return false;
    event.preventDefault();
    return true;
  }

  const menu = (
    <div id={id} className="commands" role="listbox" aria-label={t(tabs.length > 0 ? 'openTabs' : 'slashOptions')}>
      {options.map((option, position) => (
        // biome-ignore lint/a11y/useKeyWithClickEvents: The keyboard stays in the message box.
        <div
          key={position}
          id={`${id}${position}`}
          role="option"
          tabIndex={-1}
          aria-selected={option === active}
          onClick={option.pick}
        >
          <p className="clipped">{option.label}</p>
          <small className="clipped">{option.note}</small>
        </div>
      ))}
    </div>
  );
  const boxProps = { 'aria-controls': id, 'aria-activedescendant': `${id}${options.indexOf(active)}` };
  return { menu, takesKey, boxProps };
}
