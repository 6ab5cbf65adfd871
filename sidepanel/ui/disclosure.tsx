import { ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';

interface Props {
  title: string;
  note?: string;
  startsOpen?: boolean;
  children: ReactNode;
}

/** Its content is drawn when it first opens. That then stays, so that a field with a mistake can open it again. */
export function Disclosure({ title, note, startsOpen = false, children }: Props): ReactNode {
  const [wasOpened, setOpened] = useState(startsOpen);
  return (
    <details
      className="disclosure"
      aria-label={title}
      open={startsOpen}
      onToggle={() => setOpened(true)}
      onInvalidCapture={({ currentTarget }) => currentTarget.setAttribute('open', '')}
    >
      <summary>
        <b className={note ? 'clipped' : 'spacer'}>{title}</b>
        {note && <small className="clipped spacer">{note}</small>}
        <ChevronRight />
      </summary>
      {wasOpened && <div className="stack">{children}</div>}
    </details>
  );
}
