import type { ReactNode } from 'react';

export type Tone = 'plain' | 'good' | 'caution' | 'bad';

export function Badge({ tone = 'plain', children }: { tone?: Tone; children: string }): ReactNode {
  return <span className={`badge ${tone}`}>{children}</span>;
}
