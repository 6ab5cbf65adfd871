import type { ReactNode } from 'react';
import type { FormValue } from '../../shared/questions.ts';

export function Values({ values }: { values: FormValue[] }): ReactNode {
  return (
    <dl className="values">
      {values.map(({ label, value }, position) => (
        <div key={position}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
