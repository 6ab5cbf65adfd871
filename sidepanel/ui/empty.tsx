import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

/** Stands in for a list that has nothing in it. */
export function Empty({ icon: Icon, text }: { icon: LucideIcon; text: string }): ReactNode {
  return (
    <p className="empty" role="status">
      <Icon />
      {text}
    </p>
  );
}
