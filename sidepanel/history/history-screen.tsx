import './history.css';
import { CircleDot, Table, Terminal, Trash2, Workflow } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { Button } from 'react-aria-components';
import { VList } from 'virtua';
import type { Conversation } from '../../shared/entries.ts';
import { formatWhen, t } from '../i18n.ts';
import { report, state, usePanel } from '../state/store.ts';
import { openConversation, showConversation } from '../state/sync.ts';
import { worker } from '../state/worker.ts';
import { IconButton } from '../ui/icon-button.tsx';

export default function HistoryScreen(): ReactNode {
  const [conversations, setConversations] = useState<Conversation[]>();
  useEffect(() => {
    worker.listConversations().then(setConversations, report);
  }, []);

  async function remove(conversationId: string): Promise<void> {
    await worker.deleteConversation({ conversationId });
    if (state.conversationId === conversationId) showConversation();
    setConversations((listed) => listed?.filter(({ id }) => id !== conversationId));
  }

  if (!conversations) return null;
  if (conversations.length === 0) return <p className="history-empty soft">{t('historyEmpty')}</p>;
  return (
    <VList className="history" data={conversations}>
      {(conversation) => (
        <Row key={conversation.id} conversation={conversation} onDelete={() => remove(conversation.id).catch(report)} />
      )}
    </VList>
  );
}

function Row({ conversation, onDelete }: { conversation: Conversation; onDelete(): void }): ReactNode {
  const { id, kind, title, updatedAt } = conversation;
  const isLive = usePanel(({ runs }) => runs.some((run) => run.conversationId === id));
  const [isConfirming, setConfirming] = useState(false);

  return (
    <div className="line conversation">
      <Button className="open spacer" onPress={() => openConversation(id)}>
        <span className="clipped">{title}</span>
        <small className="line">
          {kind === 'client' && <Terminal />}
          {kind === 'workflow' && <Workflow />}
          {kind === 'batch' && <Table />}
          {kind === 'recording' && <CircleDot />}
          {isLive && <span className="pulse" />}
          {isConfirming ? t('deleteQuestion') : isLive ? t('running') : formatWhen(updatedAt)}
        </small>
      </Button>
      {isConfirming ? (
        <>
          <Button className="button danger" onPress={onDelete}>
            {t('delete')}
          </Button>
          <Button className="button" autoFocus onPress={() => setConfirming(false)}>
            {t('cancel')}
          </Button>
        </>
      ) : (
        <IconButton icon={Trash2} label={t('deleteConversation', title)} onPress={() => setConfirming(true)} />
      )}
    </div>
  );
}
