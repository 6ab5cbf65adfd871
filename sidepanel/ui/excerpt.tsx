import type { ReactNode } from 'react';
import { jsonText } from './json.ts';

/** Text as it is, and any other value as JSON. */
export function Excerpt({ label, value }: { label: string; value: unknown }): ReactNode {
  if (value === undefined) return null;
  return (
    <figure className="excerpt">
      <figcaption>{label}</figcaption>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: The keyboard must be able to scroll it. */}
      <pre tabIndex={0}>{typeof value === 'string' ? value : jsonText(value)}</pre>
    </figure>
  );
}
