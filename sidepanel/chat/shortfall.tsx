import type { ReactNode } from 'react';
import { Button } from 'react-aria-components';
import type { Ending, Entry } from '../../shared/entries.ts';
import type { FaultKind } from '../../shared/errors.ts';
import { type MessageKey, t } from '../i18n.ts';
import { go, isWithModel, usePanel } from '../state/store.ts';
import { resumeChat, startNewChat } from '../state/sync.ts';
import { FaultNotice } from '../ui/fault-notice.tsx';

interface Remedy {
  label: MessageKey;
  apply(): void;
  /** Going on as things are would end the same way. */
  isNeeded?: boolean;
}

const MODEL_SETTINGS: Remedy = { label: 'modelSettings', apply: () => go('setup') };
const OTHER_MODEL: Remedy = { ...MODEL_SETTINGS, label: 'setupTitle', isNeeded: true };

const REMEDIES: Partial<Record<FaultKind, Remedy>> = {
  noModel: OTHER_MODEL,
  noSuchModel: OTHER_MODEL,
  cannotAct: { ...OTHER_MODEL, isNeeded: false },
  key: { label: 'enterKey', apply: () => go('setup', 'key'), isNeeded: true },
  address: { ...MODEL_SETTINGS, isNeeded: true },
  overflow: { label: 'newChat', apply: startNewChat, isNeeded: true },
  stepLimit: { label: 'changeStepLimit', apply: () => go('settings', 'maxLoops') },
};

/** Why a run ended before its task did. The last one of a chat has the ways to go on. */
export function Shortfall({ ending, isLast }: { ending: Entry<Ending>; isLast: boolean }): ReactNode {
  const { status, kind, text, conversationId } = ending;
  // A workflow's run has its own controls, above its conversation, and a program's session is not the panel's to resume.
  const canGoOn = usePanel((state) => isWithModel(state) && state.conversation?.kind !== 'client');
  if (status === 'done') return null;
  const hasFailed = status === 'failed';
  const remedy = (kind && REMEDIES[kind]) ?? (hasFailed ? MODEL_SETTINGS : undefined);
  const goOn: Remedy = {
    label: hasFailed ? 'retry' : 'continue',
    apply: () => resumeChat(conversationId),
  };
  const ways = remedy?.isNeeded ? [remedy, goOn] : [goOn, remedy ?? []].flat();
  return (
    <FaultNotice
      tone={hasFailed ? 'bad' : 'plain'}
      title={t(`end_${status}`)}
      kind={kind}
      text={text === 'Stopped.' ? '' : text}
    >
      {isLast && canGoOn && (
        <div className="actions">
          {ways.map(({ label, apply }, position) => (
            <Button key={label} className={position === 0 ? 'button primary' : 'button'} onPress={apply}>
              {t(label)}
            </Button>
          ))}
        </div>
      )}
    </FaultNotice>
  );
}
