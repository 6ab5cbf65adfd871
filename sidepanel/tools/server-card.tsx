import { type ReactNode, useTransition } from 'react';
import { Button } from 'react-aria-components';
import type { ServerView, ToolsView } from '../../shared/tools-api.ts';
import { t } from '../i18n.ts';
import { report } from '../state/store.ts';
import { worker } from '../state/worker.ts';
import { Badge } from '../ui/badge.tsx';
import { DeleteButton } from '../ui/delete-button.tsx';

export function ServerCard({ server, onChange }: { server: ServerView; onChange(view: ToolsView): void }): ReactNode {
  const { name, url, isConnected, isFromFile, error } = server;
  const [isConnecting, startConnecting] = useTransition();
  function connect(): void {
    if (!isConnecting) startConnecting(() => worker.connectServer({ name }).then(onChange, report));
  }
  const state = isConnecting ? 'connecting' : error ? 'step_failed' : isConnected ? 'connected' : 'idle';
  return (
    <article className="stack box" aria-label={name}>
      <div className="line" role="status">
        <strong className="clipped spacer">{name}</strong>
        <Badge tone={state === 'connected' ? 'good' : state === 'step_failed' ? 'bad' : 'plain'}>{t(state)}</Badge>
      </div>
      {url && <small className="clipped">{url}</small>}
      {isFromFile && <small>{t('serverFromFile')}</small>}
      {error && <p className="field-error">{error}</p>}
      <div className="actions">
        <Button className="button" aria-disabled={isConnecting} onPress={connect}>
          {t('connect')}
        </Button>
        {!isFromFile && <DeleteButton onDelete={() => worker.removeTools({ kind: 'mcp', name }).then(onChange)} />}
      </div>
    </article>
  );
}
