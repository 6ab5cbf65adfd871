import { type ReactNode, useState } from 'react';
import { BUILT_IN_MODEL } from '../../shared/models.ts';
import { formatPercent, t } from '../i18n.ts';
import { TestForm } from './test-form.tsx';

export function BuiltInForm({ isDownloaded }: { isDownloaded: boolean }): ReactNode {
  const [fraction, setFraction] = useState(1);

  /** Chrome starts the download only on a user's gesture, which the worker never has. */
  async function download(): Promise<void> {
    const session = await LanguageModel.create({
      monitor: (monitor) => monitor.addEventListener('downloadprogress', ({ loaded }) => setFraction(loaded)),
    });
    session.destroy();
  }

  return (
    <TestForm
      model={{ provider: 'chrome', model: BUILT_IN_MODEL, toolCalls: 'auto' }}
      prepare={isDownloaded ? undefined : download}
    >
      <p className="soft">
        {t('builtInHint')} {!isDownloaded && t('builtInDownload')}
      </p>
      {fraction < 1 && (
        <label className="stack">
          {t('downloading', formatPercent(fraction))}
          <progress value={fraction} />
        </label>
      )}
    </TestForm>
  );
}
