import type { ReactNode } from 'react';
import { Button } from 'react-aria-components';
import { t } from '../i18n.ts';
import { useClients } from '../state/clients.ts';
import { report } from '../state/store.ts';
import { worker } from '../state/worker.ts';
import { Check } from '../ui/check.tsx';
import { Section } from '../ui/section.tsx';
import { ShareTabButton } from '../ui/share-tab-button.tsx';

export function Clients(): ReactNode {
  const [clients, refresh] = useClients();
  return (
    <Section title={t('clients')} hint={t('clientsHint')}>
      {clients.map(({ id: clientId, name, localhost, runIds }) => (
        <div key={clientId} className="stack item form">
          <div className="line">
            <strong className="spacer">{name}</strong>
            {runIds.length > 0 && <small>{t('connected')}</small>}
          </div>
          <Check
            label={t('allowLocalhost')}
            isOn={localhost}
            onChange={(isAllowed) => worker.allowLocalhost({ clientId, isAllowed }).then(refresh, report)}
          />
          <div className="answers">
            <ShareTabButton clientId={clientId} />
            <Button className="button danger" onPress={() => worker.revokeClient({ clientId }).then(refresh, report)}>
              {t('revoke')}
            </Button>
          </div>
        </div>
      ))}
    </Section>
  );
}
