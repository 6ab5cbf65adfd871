import './chat.css';
import './transcript.css';
import { lazy, type ReactNode, Suspense } from 'react';
import { useLoaded } from '../state/loaded.ts';
import { usePanel } from '../state/store.ts';
import { Composer } from './composer.tsx';
import { Dock } from './dock.tsx';
import { useDraft } from './draft.ts';
import { OfferCard } from './offer-card.tsx';
import { Welcome } from './welcome.tsx';

const RunBar = lazy(() => import('../workflows/run-bar.tsx'));
const RecordingBar = lazy(() => import('../workflows/recording-bar.tsx'));
const BatchView = lazy(() => import('../batches/batch-view.tsx'));

/** It stays mounted behind the other screens, where it keeps the draft and shows only questions. */
export function ChatScreen({ isHidden }: { isHidden: boolean }): ReactNode {
  const conversationId = usePanel((state) => state.conversationId);
  const isAsked = usePanel((state) => state.runs.some((run) => run.questions.length > 0));
  const draft = useDraft();
  // This loads once the box has the focus. With `lazy`, React would hold the first conversation back for 300 ms.
  const [later] = useLoaded(() => import('./transcript.tsx'), []);
  const body = conversationId ? (
    <OpenConversation key={conversationId} conversationId={conversationId}>
      {later ? <later.Transcript conversationId={conversationId} /> : <div className="spacer" />}
    </OpenConversation>
  ) : (
    <Welcome isShown={!isAsked} onPick={draft.suggest} />
  );
  return (
    <>
      {!isHidden && body}
      <Dock hasQuestionsOnly={isHidden} onAnswer={() => draft.box.current?.focus()}>
        {draft.offer && !isHidden && <OfferCard offer={draft.offer} draft={draft} />}
      </Dock>
      {!isHidden && <Composer draft={draft} />}
    </>
  );
}

function OpenConversation({ conversationId, children }: { conversationId: string; children: ReactNode }): ReactNode {
  const conversation = usePanel((state) => state.conversation);
  if (conversation?.kind === 'batch') {
    return (
      <Suspense fallback={<div className="spacer" />}>
        <BatchView conversation={conversation} />
      </Suspense>
    );
  }
  return (
    <>
      <Suspense>
        {conversation?.kind === 'workflow' && <RunBar conversation={conversation} />}
        {conversation?.kind === 'recording' && <RecordingBar conversationId={conversationId} />}
      </Suspense>
      {children}
    </>
  );
}
