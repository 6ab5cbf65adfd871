import { type ReactNode, useEffect, useState } from 'react';
import { Button } from 'react-aria-components';
import { t } from '../i18n.ts';
import { usePanel } from '../state/store.ts';
import { followAddress } from '../state/window.ts';
import { examplesFor, SELECTION_EXAMPLES } from './examples.ts';

export function Welcome({ isShown, onPick }: { isShown: boolean; onPick(text: string): void }): ReactNode {
  const [address, setAddress] = useState<string>();
  useEffect(() => followAddress(setAddress), []);
  const hasSelection = usePanel(({ selection }) => selection !== undefined);
  if (!isShown || address === undefined) return <div className="spacer" />;
  return (
    <div className="welcome">
      <img src="/icons/icon.svg" alt="" width={44} height={44} />
      <h2>{t('welcomeTitle')}</h2>
      <p className="soft">{t('welcomeBody')}</p>
      <div className="stack">
        {(hasSelection ? SELECTION_EXAMPLES : examplesFor(address)).map((example) => (
          <Button key={example} className="button" onPress={() => onPick(t(example))}>
            {t(example)}
          </Button>
        ))}
      </div>
      <small>{t('welcomeTips')}</small>
    </div>
  );
}
