import type { ReactNode } from 'react';

export function Sentences({ items, as: List = 'ul' }: { items: string[]; as?: 'ul' | 'ol' }): ReactNode {
  return (
    <List className="sentences">
      {items.map((item, position) => (
        <li key={position}>{item}</li>
      ))}
    </List>
  );
}
