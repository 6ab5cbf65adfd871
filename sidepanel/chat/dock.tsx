import { Fragment, type ReactNode } from 'react';
import { Button } from 'react-aria-components';
import type { LiveRun } from '../../shared/events.ts';
import type { PairedClient } from '../../shared/panel-api.ts';
import { t } from '../i18n.ts';
import { useClients } from '../state/clients.ts';
import { useLoaded } from '../state/loaded.ts';
import { usePanel } from '../state/store.ts';
import { showConversation } from '../state/sync.ts';
import { ShareTabButton } from '../ui/share-tab-button.tsx';
import { Notices } from './notices.tsx';

interface Props {
  hasQuestionsOnly: boolean;
  onAnswer(): void;
  children: ReactNode;
}

/** Above the box: the questions that wait for the user, and the runs that are out of view. */
export function Dock({ hasQuestionsOnly, onAnswer, children }: Props): ReactNode {
  const runs = usePanel((state) => state.runs);
  const conversationId = usePanel((state) => state.conversationId);
  const trialId = usePanel((state) => state.trialId);
  const [clients] = useClients();
  const [later] = useLoaded(() => import('./question-card.tsx'), []);
  return (
    <div className="dock" aria-live="polite">
      {!hasQuestionsOnly && <Notices />}
      {runs.map((run) => {
        const isOpen = run.conversationId === conversationId;
        const pairing = clients.find(({ runIds }) => runIds.includes(run.runId));
        // A program has no panel of its own, so its questions show in every one.
        const questions = isOpen || run.client || run.conversationId === trialId ? run.questions : [];
        return (
          <Fragment key={run.runId}>
            {!hasQuestionsOnly && (!isOpen || pairing) && questions.length === 0 && (
              <RunStrip run={run} isOpen={isOpen} pairing={pairing} />
            )}
            {later &&
              questions.map((asked) => (
                <later.QuestionCard
                  key={asked.questionId}
                  runId={run.runId}
                  conversationId={run.conversationId}
                  client={run.client}
                  onAnswer={onAnswer}
                  {...asked}
                />
              ))}
          </Fragment>
        );
      })}
      {children}
    </div>
  );
}

interface StripProps {
  run: LiveRun;
  isOpen: boolean;
  pairing?: PairedClient;
}

function RunStrip({ run: { client, questions, conversationId }, isOpen, pairing }: StripProps): ReactNode {
  const chatLabel = t(questions.length > 0 ? 'otherTaskAsks' : 'otherTask');
  return (
    <div className="line other-run">
      <span className="pulse" />
      <span className="clipped spacer">{client ?? chatLabel}</span>
      {pairing && <ShareTabButton className="button quiet" clientId={pairing.id} />}
      {!isOpen && (
        <Button className="button quiet" onPress={() => showConversation(conversationId)}>
          {t('view')}
        </Button>
      )}
    </div>
  );
}
