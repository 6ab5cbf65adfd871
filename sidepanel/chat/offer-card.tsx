import { Zap } from 'lucide-react';
import { type ReactNode, useId } from 'react';
import { Button } from 'react-aria-components';
import type { Suggestion } from '../../shared/replay-api.ts';
import { formatCount, formatDuration, t } from '../i18n.ts';
import { report } from '../state/store.ts';
import { runWorkflow } from '../state/sync.ts';
import { Values } from '../ui/values.tsx';
import type { Draft } from './draft.ts';

/** A saved workflow that does what the message asks for, offered before the model is. */
export function OfferCard({ offer, draft }: { offer: Suggestion; draft: Draft }): ReactNode {
  const titleId = useId();
  const { workflowId, name, input, unused, ms, tokens } = offer;
  const values = Object.entries(input).map(([label, value]) => ({ label, value }));

  function accept(): void {
    const { text } = draft;
    draft.suggest('');
    runWorkflow(workflowId, input).catch((error: unknown) => {
      draft.setText(text);
      report(error);
    });
  }

  function decline(): void {
    void draft.send();
    draft.box.current?.focus();
  }

  return (
    <section className="card" aria-labelledby={titleId}>
      <h2 id={titleId}>
        <Zap />
        {t('offerTitle', name)}
      </h2>
      {values.length > 0 && <Values values={values} />}
      {unused.length > 0 && <p>{t('offerUnused', unused.join(', '))}</p>}
      <small>{t('offerSaves', formatDuration(ms), formatCount(tokens))}</small>
      <div className="answers">
        <Button className="button primary" onPress={accept}>
          {t('runWorkflow')}
        </Button>
        <Button className="button" onPress={decline}>
          {t('askModel')}
        </Button>
      </div>
    </section>
  );
}
