import { CircleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from 'react-aria-components';
import { t } from '../i18n.ts';
import { usePanel } from '../state/store.ts';
import { openConversation } from '../state/sync.ts';

/** The runs that nobody was watching, and that want a look. Each stays until it has been opened. */
export function Notices(): ReactNode {
  const notices = usePanel((state) => state.notices);
  return notices.map(({ kind, name, conversationId }) => (
    <div key={`${kind} ${conversationId}`} className="line other-run run-notice">
      <CircleAlert color="var(--caution)" />
      <div className="spacer">
        <p className="clipped">{name}</p>
        <small>{t(`noticed_${kind}`)}</small>
      </div>
      <Button
        className="button quiet"
        aria-label={t('viewNamed', name)}
        onPress={() => openConversation(conversationId)}
      >
        {t('view')}
      </Button>
    </div>
  ));
}
