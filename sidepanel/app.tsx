import { ArrowLeft, History, Settings, SquarePen, Workflow, Wrench, X } from 'lucide-react';
import { type ReactNode, Suspense, useDeferredValue } from 'react';
import { Button } from 'react-aria-components';
import { ChatScreen } from './chat/chat-screen.tsx';
import { t } from './i18n.ts';
import { OTHER_SCREENS } from './screens.ts';
import { go, isWithModel, update, usePanel } from './state/store.ts';
import { startNewChat } from './state/sync.ts';
import { IconButton } from './ui/icon-button.tsx';
import { Notice } from './ui/notice.tsx';

/** The button that led here is gone, so the keyboard starts again from the heading. */
const takeFocus = (element: HTMLElement | null): void => element?.focus();

export function App(): ReactNode {
  // Deferring keeps the old screen up while the code of the next one loads.
  const screen = useDeferredValue(usePanel((state) => state.screen));
  const subject = useDeferredValue(usePanel((state) => state.subject));
  const other = screen === 'chat' ? undefined : OTHER_SCREENS[screen];
  return (
    <Suspense>
      {other ? <ScreenHeader title={t(other.title)} onBack={() => go(other.parent, subject)} /> : <ChatHeader />}
      <main>
        <Trouble />
        {other && <other.View key={`${screen} ${subject}`} subject={subject} />}
        <ChatScreen isHidden={screen !== 'chat'} />
      </main>
    </Suspense>
  );
}

function ChatHeader(): ReactNode {
  // A workflow's or a batch's name stands above its steps.
  const title = usePanel((state) => (isWithModel(state) ? state.conversation?.title : undefined));
  return (
    <header>
      <h1 className="clipped spacer chat-title">{title ?? 'Errand'}</h1>
      <IconButton icon={SquarePen} label={t('newChat')} onPress={startNewChat} />
      <IconButton icon={Workflow} label={t('workflows')} onPress={() => go('workflows')} />
      <IconButton icon={Wrench} label={t('tools')} onPress={() => go('tools')} />
      <IconButton icon={History} label={t('history')} onPress={() => go('history')} />
      <IconButton icon={Settings} label={t('settings')} onPress={() => go('settings')} />
    </header>
  );
}

function ScreenHeader({ title, onBack }: { title: string; onBack(): void }): ReactNode {
  return (
    <header>
      <IconButton icon={ArrowLeft} label={t('back')} onPress={onBack} />
      <h1 key={title} ref={takeFocus} tabIndex={-1}>
        {title}
      </h1>
    </header>
  );
}

function Trouble(): ReactNode {
  const trouble = usePanel((state) => state.trouble);
  if (!trouble) return null;
  return (
    <div className="trouble">
      <Notice tone={trouble.isNews ? 'good' : 'bad'} text={trouble.text}>
        {trouble.needsRestart && (
          <Button className="button" onPress={() => chrome.runtime.reload()}>
            {t('restart')}
          </Button>
        )}
      </Notice>
      <IconButton icon={X} label={t('dismiss')} onPress={() => update({ trouble: undefined })} />
    </div>
  );
}
