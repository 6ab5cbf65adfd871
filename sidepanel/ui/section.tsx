import type { ReactNode } from 'react';

export function Section({ title, hint, children }: { title: string; hint?: string; children?: ReactNode }): ReactNode {
  return (
    <section className="stack section" aria-label={title}>
      <div>
        <h2>{title}</h2>
        {hint && <small>{hint}</small>}
      </div>
      {children}
    </section>
  );
}
