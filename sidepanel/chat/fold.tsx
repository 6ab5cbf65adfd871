import { ChevronRight } from 'lucide-react';
import { createContext, type ReactNode, use, useState } from 'react';
import { Button } from 'react-aria-components';

/** Rows out of view are unmounted, so the transcript remembers which are open. */
export const OpenFolds = createContext({ ids: new Set<number>(), onOpen(): void {} });

export function FoldButton(props: { isOpen: boolean; onPress(): void; children: ReactNode }): ReactNode {
  return (
    <Button className="summary" aria-expanded={props.isOpen} onPress={props.onPress}>
      {props.children}
      <ChevronRight className="chevron" />
    </Button>
  );
}

interface Props {
  id: number;
  summary: ReactNode;
  children: ReactNode;
}

/** One line of the timeline. Its details are drawn only while it is open. */
export function Fold({ id, summary, children }: Props): ReactNode {
  const { ids, onOpen } = use(OpenFolds);
  const [isOpen, setOpen] = useState(ids.has(id));
  function toggle(): void {
    setOpen(!isOpen);
    if (ids.delete(id)) return;
    ids.add(id);
    onOpen();
  }
  return (
    <div className="fold">
      <FoldButton isOpen={isOpen} onPress={toggle}>
        {summary}
      </FoldButton>
      {isOpen && <div className="details">{children}</div>}
    </div>
  );
}
