import { Fragment, type ReactNode } from 'react';
import { Button } from 'react-aria-components';
import type { LiveRun } from '../../shared/events.ts';
import { t } from '../i18n.ts';
import { usePanel } from '../state/store.ts';
import { showConversation } from '../state/sync.ts';
import { QuestionCard } from './question-card.tsx';

/** Above the box: the questions that wait for the user, and the runs that are out of view. */
export function Dock(): ReactNode {
  const runs = usePanel((state) => state.runs);
  const conversationId = usePanel((state) => state.conversationId);
  return (
    <div className="dock">
      {runs.map((run) => {
        const isOpen = run.conversationId === conversationId;
        // A program has no panel of its own, so its questions show in every one.
        const questions = isOpen || run.client ? run.questions : [];
        return (
          <Fragment key={run.runId}>
            {!isOpen && questions.length === 0 && <RunOutOfView run={run} />}
            {questions.map((asked) => (
              <QuestionCard key={asked.questionId} runId={run.runId} client={run.client} {...asked} />
            ))}
          </Fragment>
        );
      })}
    </div>
  );
}

function RunOutOfView({ run: { client, questions, conversationId } }: { run: LiveRun }): ReactNode {
  const chatLabel = t(questions.length > 0 ? 'otherTaskAsks' : 'otherTask');
  return (
    <div className="line other-run">
      <span className="pulse" />
      <span className="clipped spacer">{client ? t('waitingForClient', client) : chatLabel}</span>
      <Button className="button quiet" onPress={() => showConversation(conversationId)}>
        {t('view')}
      </Button>
    </div>
  );
}
