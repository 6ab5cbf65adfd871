import type { ReactNode } from 'react';
import { estimateOf, formatCost } from '../../shared/cost.ts';
import type { Ending, Entry } from '../../shared/entries.ts';
import { formatCount, formatDuration, locale, t } from '../i18n.ts';
import { useLoaded } from '../state/loaded.ts';

/** A run's time, tokens and cost. */
export function Spent({ ending }: { ending: Entry<Ending> }): ReactNode {
  const { status, usage, ms } = ending;
  const { inputTokens, cachedTokens, outputTokens } = usage;
  const tokens = inputTokens + outputTokens;
  return (
    <small className="spacer" title={t('tokensDetail', ...[inputTokens, cachedTokens, outputTokens].map(formatCount))}>
      {status === 'done' && `${t('step_done')} · `}
      {formatDuration(ms)}
      {tokens > 0 && ` · ${t('tokens', formatCount(tokens))}`}
      {tokens > 0 && <Cost {...ending} />}
    </small>
  );
}

/** What the server charged or the user's price comes to, or else an estimate from the list price. */
function Cost({ usage, at }: Entry<Ending>): ReactNode {
  const [listed] = useLoaded(() => estimateOf(usage, at), [usage]);
  if (usage.cost !== undefined) return ` · ${formatCost(usage.cost, locale)}`;
  return listed !== undefined && <span title={t('listPrice')}>{` · ≈${formatCost(listed, locale)}`}</span>;
}
