import { Network } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from 'react-aria-components';
import type { Conversation } from '../../shared/entries.ts';
import { t } from '../i18n.ts';
import { go } from '../state/store.ts';
import { Badge } from '../ui/badge.tsx';
import { RunControls, useThread } from './run-controls.tsx';
import { RunHeading } from './run-heading.tsx';

/** Stands above a workflow's conversation. */
export default function RunBar({ conversation }: { conversation: Conversation }): ReactNode {
  const thread = useThread(conversation.id);
  return (
    <div className="run-bar">
      <RunHeading conversation={conversation} />
      {thread.stored && (
        <div className="actions">
          <Button className="button" onPress={() => go('graph', conversation.id)}>
            <Network />
            {t('graph')}
          </Button>
          <RunControls {...thread} />
          {thread.stored.thread.status === 'CANCELLED' && <Badge>{t('thread_CANCELLED')}</Badge>}
        </div>
      )}
    </div>
  );
}
