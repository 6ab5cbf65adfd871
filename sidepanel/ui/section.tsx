import type { ReactNode } from 'react';

export function Section({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section className="stack section" aria-label={title}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}
