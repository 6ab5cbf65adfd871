import type { ReactNode } from 'react';
import { Button } from 'react-aria-components';

interface Props {
  title: string;
  note?: string;
  /** Badges, which stand after the title. */
  children?: ReactNode;
  onOpen(): void;
}

export function ListRow({ title, note, children, onOpen }: Props): ReactNode {
  return (
    <Button className="list-row" onPress={onOpen}>
      <span className="line">
        <b className="clipped spacer">{title}</b>
        {children}
      </span>
      {note && <small className="clipped">{note}</small>}
    </Button>
  );
}
