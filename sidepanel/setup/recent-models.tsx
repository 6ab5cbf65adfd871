import type { ReactNode } from 'react';
import type { ModelConfig } from '../../shared/settings.ts';
import { t } from '../i18n.ts';
import { report, update } from '../state/store.ts';
import { worker } from '../state/worker.ts';
import { ListRow } from '../ui/list-row.tsx';
import { Section } from '../ui/section.tsx';
import { modelName, presetOf } from './providers.ts';

/** A model that was set up before is one press away, with its key and its options. */
export function RecentModels({ models }: { models: ModelConfig[] }): ReactNode {
  if (models.length === 0) return null;
  return (
    <Section title={t('recentModels')}>
      <div>
        {models.map((model) => (
          <ListRow
            key={`${model.baseUrl} ${model.model}`}
            title={modelName(model)}
            onOpen={() => worker.saveModel({ model }).then((view) => update({ view, screen: 'chat' }), report)}
          >
            <small className="clipped">{presetOf(model).baseUrl ? presetOf(model).label : model.baseUrl}</small>
          </ListRow>
        ))}
      </div>
    </Section>
  );
}
