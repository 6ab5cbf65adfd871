import { type KeyboardEvent, type ReactNode, type TextareaHTMLAttributes, useId, useState } from 'react';
import { commandOf } from '../../shared/workflow.ts';
import { t } from '../i18n.ts';
import { useLoaded } from '../state/loaded.ts';
import { worker } from '../state/worker.ts';
import type { Draft } from './draft.ts';

const MOST_SHOWN = 6;

interface Commands {
  menu: ReactNode;
  boxProps: TextareaHTMLAttributes<HTMLTextAreaElement>;
  /** Returns true if the key was for the menu. */
  takesKey(event: KeyboardEvent): boolean;
}

/** Offers the saved workflows while the message is a `/` and the start of a name. */
export function useCommands({ text, suggest }: Draft): Commands {
  const id = useId();
  const [moves, setMoves] = useState({ text, by: 0, isClosed: false });
  const { by = 0, isClosed = false } = moves.text === text ? moves : {};
  const typed = /^\/(\S*)$/.exec(text)?.[1]?.toLowerCase();
  const isCommand = typed !== undefined;
  const [saved = []] = useLoaded(() => (isCommand ? worker.listWorkflows() : undefined), [isCommand]);
  const options = saved
    .map(({ workflow }) => ({
      command: commandOf(workflow.name),
      inputs: Object.keys(workflow.inputs?.properties ?? {}),
    }))
    .filter(({ command }) => isCommand && !isClosed && command.includes(typed))
    .sort((a, b) => Number(b.command === typed) - Number(a.command === typed))
    .slice(0, MOST_SHOWN);
  const active = options.at(by % options.length);
  if (!active) return { menu: null, boxProps: {}, takesKey: () => false };

  function takesKey(event: KeyboardEvent): boolean {
    const { key, shiftKey } = event;
    // Enter on a name that is complete sends it.
    const completes = !shiftKey && (key === 'Tab' || (key === 'Enter' && active?.command !== typed));
    if (completes) suggest(`/${active?.command} `);
    else if (key === 'Escape') setMoves({ text, by, isClosed: true });
    else if (key === 'ArrowDown' || key === 'ArrowUp')
      setMoves({ text, by: by + (key === 'ArrowUp' ? -1 : 1), isClosed });
    else return false;
    event.preventDefault();
    return true;
  }

  const menu = (
    <div id={id} className="commands" role="listbox" aria-label={t('workflows')}>
      {options.map(({ command, inputs }) => (
        // biome-ignore lint/a11y/useKeyWithClickEvents: The keyboard stays in the message box.
        <div
          key={command}
          id={`${id}${command}`}
          role="option"
          tabIndex={-1}
          aria-selected={command === active.command}
          onClick={() => suggest(`/${command} `)}
        >
          <p className="clipped">/{command}</p>
          <small className="clipped">{inputs.map((name) => `${name}=…`).join(' ')}</small>
        </div>
      ))}
    </div>
  );
  return { menu, takesKey, boxProps: { 'aria-controls': id, 'aria-activedescendant': `${id}${active.command}` } };
}
