import { CircleDot, Ellipsis, Pin, Table, Terminal, Workflow } from 'lucide-react';
import { type FormEvent, type ReactNode, useState } from 'react';
import { Button, Form, Menu, MenuItem, MenuTrigger, Popover } from 'react-aria-components';
import type { Conversation } from '../../shared/entries.ts';
import { formatWhen, t } from '../i18n.ts';
import { report, state, usePanel } from '../state/store.ts';
import { openConversation, showConversation } from '../state/sync.ts';
import { worker } from '../state/worker.ts';
import { Field } from '../ui/field.tsx';
import { IconButton } from '../ui/icon-button.tsx';
import { exportConversation } from './export.ts';

interface Props {
  conversation: Conversation;
  /** The words around what a search found. */
  excerpt?: string;
  onChange(): Promise<void>;
}

export function ConversationRow({ conversation, excerpt, onChange }: Props): ReactNode {
  const { id: conversationId, kind, title, updatedAt, isPinned } = conversation;
  const isLive = usePanel(({ runs }) => runs.some((run) => run.conversationId === conversationId));
  // `back` is the plain row again, with the keyboard where it left off.
  const [mode, setMode] = useState<'renaming' | 'deleting' | 'back'>();

  async function change(changed: { title?: string; isPinned?: boolean }): Promise<void> {
    await worker.changeConversation({ conversationId, ...changed }).then(onChange, report);
    // The chat's header has the title too.
    if (state.conversationId === conversationId) showConversation(conversationId);
  }

  async function rename(event: FormEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault();
    await change({ title: String(new FormData(event.currentTarget).get('title')).trim() || title });
    setMode('back');
  }

  async function remove(): Promise<void> {
    await worker.deleteConversation({ conversationId });
    if (state.conversationId === conversationId) showConversation();
    // The row goes, and the keyboard needs a place.
    document.querySelector<HTMLElement>('[type=search]')?.focus();
    await onChange();
  }

  if (mode === 'renaming') {
    return (
      <Form className="line conversation renaming" onSubmit={rename}>
        <Field
          name="title"
          aria-label={t('conversationTitle')}
          defaultValue={title}
          maxLength={200}
          autoFocus
          onFocus={({ target }) => (target as HTMLInputElement).select()}
          onKeyDown={({ key, nativeEvent }) => key === 'Escape' && !nativeEvent.isComposing && setMode('back')}
        />
        <Button className="button primary" type="submit">
          {t('save')}
        </Button>
      </Form>
    );
  }

  return (
    <div className="line conversation">
      <Button className="open spacer" onPress={() => openConversation(conversationId)}>
        <span className="clipped">{title}</span>
        {excerpt && <small className="clipped">{excerpt}</small>}
        <small className="line">
          {isPinned && <Pin role="img" aria-label={t('pinned')} />}
          {kind === 'client' && <Terminal />}
          {kind === 'workflow' && <Workflow />}
          {kind === 'batch' && <Table />}
          {kind === 'recording' && <CircleDot />}
          {isLive && <span className="pulse" />}
          {mode === 'deleting' ? t('deleteQuestion') : isLive ? t('running') : formatWhen(updatedAt)}
        </small>
      </Button>
      {mode === 'deleting' ? (
        <>
          <Button className="button danger" onPress={() => remove().catch(report)}>
            {t('delete')}
          </Button>
          <Button
            className="button"
            autoFocus
            onPress={() => setMode('back')}
            onKeyDown={({ key }) => key === 'Escape' && setMode('back')}
          >
            {t('cancel')}
          </Button>
        </>
      ) : (
        <MenuTrigger>
          <IconButton
            icon={Ellipsis}
            label={t('moreFor', title)}
            autoFocus={mode === 'back'}
            onBlur={() => setMode((now) => (now === 'back' ? undefined : now))}
          />
          <Popover className="popover" placement="bottom end" offset={2}>
            <Menu>
              <MenuItem onAction={() => setMode('renaming')}>{t('rename')}</MenuItem>
              <MenuItem onAction={() => change({ isPinned: !isPinned })}>{t(isPinned ? 'unpin' : 'pin')}</MenuItem>
              {/* A batch exports its rows, from its own screen. */}
              {kind !== 'batch' &&
                (['md', 'json'] as const).map((format) => (
                  <MenuItem key={format} onAction={() => exportConversation(conversation, format).catch(report)}>
                    {t('exportAs', format === 'md' ? 'Markdown' : 'JSON')}
                  </MenuItem>
                ))}
              <MenuItem onAction={() => setMode('deleting')}>{t('delete')}</MenuItem>
            </Menu>
          </Popover>
        </MenuTrigger>
      )}
    </div>
  );
}
