import { ArrowUp, FileText, Hand, MousePointer2, Square } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect } from 'react';
import { Button, ToggleButton } from 'react-aria-components';
import { t } from '../i18n.ts';
import { openRun, report, state, update, usePanel } from '../state/store.ts';
import { worker } from '../state/worker.ts';
import { IconButton } from '../ui/icon-button.tsx';
import { ContextChips, EditingBar } from './chips.tsx';
import { useCommands } from './commands.tsx';
import type { Draft } from './draft.ts';
import { useFiles } from './files.tsx';

const TOGGLES = [
  { name: 'includePageContext', label: 'includePage', icon: FileText },
  { name: 'enableBrowserControl', label: 'controlBrowser', icon: MousePointer2 },
] as const;

export function Composer({ draft }: { draft: Draft }): ReactNode {
  const runId = usePanel((state) => openRun(state)?.runId);
  const canSteer = usePanel((state) => openRun(state)?.kind === 'chat' && !openRun(state)?.client);
  const isAsked = usePanel((state) => Boolean(openRun(state)?.questions.length));
  const canSend = (!runId || canSteer) && draft.text.trim() !== '';
  const { box } = draft;
  const files = useFiles(draft);
  const commands = useCommands(draft);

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
    <div className="composer">
      <EditingBar />
      <ContextChips draft={draft} />
      {files.chips}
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
        {runId && canSteer && !isAsked && (
          <Button className="button quiet" onPress={() => worker.takeOver({ runId }).catch(report)}>
            <Hand />
            {t('takeOver')}
          </Button>
        )}
        {!canSteer &&
          TOGGLES.map(({ name, label, icon: Icon }) => (
            <ToggleButton
              key={name}
              className="toggle"
              isSelected={draft.options[name]}
              onChange={(isOn) => draft.setOption(name, isOn)}
            >
              <Icon />
              <span className="clipped" title={t(`${label}Hint`)}>
                {t(label)}
              </span>
            </ToggleButton>
          ))}
        <span className="spacer" />
        {files.buttons}
        {runId && (
          <IconButton className={canSend ? 'stop' : 'primary stop'} icon={Square} label={t('stop')} onPress={stop} />
        )}
        {(!runId || canSend) && (
          <IconButton className="primary" icon={ArrowUp} label={t('send')} isDisabled={!canSend} onPress={send} />
        )}
      </div>
    </div>
  );
}
