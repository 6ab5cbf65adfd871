import './composer.css';
import { ArrowUp, FileText, Hand, MousePointer2, Square } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect } from 'react';
import { Button, ToggleButton } from 'react-aria-components';
import { t } from '../i18n.ts';
import { useFolder } from '../state/folder.ts';
import { useLoaded } from '../state/loaded.ts';
import { openRun, report, state, update, usePanel } from '../state/store.ts';
import { worker } from '../state/worker.ts';
import { IconButton } from '../ui/icon-button.tsx';
import { AttachButton } from './attach-button.tsx';
import { Chips, EditingBar } from './chips.tsx';
import { useCommands } from './commands.tsx';
import type { Draft } from './draft.ts';

const TOGGLES = [
  { name: 'includePageContext', label: 'includePage', icon: FileText },
  { name: 'enableBrowserControl', label: 'controlBrowser', icon: MousePointer2 },
] as const;

export function Composer({ draft }: { draft: Draft }): ReactNode {
  const runId = usePanel((state) => openRun(state)?.runId);
  const canSteer = usePanel((state) => openRun(state)?.kind === 'chat' && !openRun(state)?.client);
  const canTakeOver = usePanel((state) => openRun(state)?.canTakeOver);
  const isAsked = usePanel((state) => Boolean(openRun(state)?.questions.length));
  const canSend = (!runId || canSteer) && (draft.text.trim() !== '' || draft.files.length > 0);
  const { box } = draft;
  const folder = useFolder();
  const commands = useCommands(draft);
  // A menu is much code, which the box need not wait for.
  const [later] = useLoaded(() => import('./model-menu.tsx'), []);

  useEffect(() => {
    box.current?.focus();
    performance.mark('ready');
  }, [box]);

  function send(): void {
    if (canSend) void draft.send();
    box.current?.focus();
  }

  function stop(): void {
    if (runId) worker.stop({ runId }).catch(report);
    box.current?.focus();
  }

  function takeOver(): void {
    if (runId) worker.takeOver({ runId }).catch(report);
    box.current?.focus();
  }

  function onKeyDown(event: KeyboardEvent): void {
    // During composition, Enter and Escape belong to the input method.
    if (event.nativeEvent.isComposing || commands.takesKey(event)) return;
    if (event.key === 'Escape' && state.editing) update({ editing: undefined });
    else if (event.key === 'Escape') stop();
    if (event.key !== 'Enter' || event.shiftKey) return;
    event.preventDefault();
    send();
  }

  return (
    <>
      <div className="composer">
        <EditingBar />
        <Chips draft={draft} folder={folder} />
        {commands.menu}
        <textarea
          {...commands.boxProps}
          ref={box}
          aria-label={t('message')}
          placeholder={t(canSteer ? 'steerHint' : 'messageHint')}
          value={draft.text}
          onChange={(event) => draft.setText(event.target.value)}
          onKeyDown={onKeyDown}
        />
        <div className="line">
          <AttachButton draft={draft} onGrant={folder.pick} />
          {canTakeOver && !isAsked && (
            <Button className="button quiet" onPress={takeOver}>
              <Hand />
              {t('takeOver')}
            </Button>
          )}
          <span className="spacer" />
          {later && <later.ModelMenu />}
          {runId && (
            <IconButton className={canSend ? 'stop' : 'primary stop'} icon={Square} label={t('stop')} onPress={stop} />
          )}
          {(!runId || canSend) && (
            <IconButton className="primary" icon={ArrowUp} label={t('send')} isDisabled={!canSend} onPress={send} />
          )}
        </div>
      </div>
      <Toggles draft={draft} isDisabled={canSteer} />
    </>
  );
}

/** A task keeps the options that it began with. */
function Toggles({ draft, isDisabled }: { draft: Draft; isDisabled: boolean }): ReactNode {
  return (
    <div className="line toggles">
      {TOGGLES.map(({ name, label, icon: Icon }) => (
        <ToggleButton
          key={name}
          className="toggle"
          isDisabled={isDisabled}
          isSelected={draft.options[name]}
          onChange={(isOn) => draft.setOption(name, isOn)}
        >
          <Icon />
          <span title={t(`${label}Hint`)}>{t(label)}</span>
        </ToggleButton>
      ))}
    </div>
  );
}
