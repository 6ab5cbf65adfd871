import { type ReactNode, useState } from 'react';
import { Button } from 'react-aria-components';
import { t } from '../i18n.ts';
import { report } from '../state/store.ts';
import { activeTabId } from '../state/window.ts';
import { worker } from '../state/worker.ts';

export function ShareTabButton({
  clientId,
  className = 'button',
}: {
  clientId: string;
  className?: string;
}): ReactNode {
  const [isShared, setShared] = useState(false);
  async function share(): Promise<void> {
    await worker.shareTab({ clientId, tabId: (await activeTabId()) ?? chrome.tabs.TAB_ID_NONE });
    setShared(true);
  }
  return (
    <Button className={className} onPress={() => share().catch(report)} onBlur={() => setShared(false)}>
      {t(isShared ? 'sharedTab' : 'shareTab')}
    </Button>
  );
}
