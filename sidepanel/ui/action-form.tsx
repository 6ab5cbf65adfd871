import { type FormEvent, type ReactNode, useState } from 'react';
import { Button, Form } from 'react-aria-components';
import { messageOf } from '../../shared/errors.ts';
import { Notice } from './notice.tsx';

interface Props {
  label: string;
  onSubmit(): Promise<unknown>;
  /** Buttons that stand beside the main one. */
  others?: ReactNode;
  children?: ReactNode;
}

const bringIntoView = (element: HTMLElement | null): void => void element?.scrollIntoView({ block: 'nearest' });

/** A form that sends one request at a time. If that is refused, it says why and keeps what was typed. */
export function ActionForm({ label, onSubmit, others, children }: Props): ReactNode {
  const [isBusy, setBusy] = useState(false);
  const [problem, setProblem] = useState<string>();

  async function submit(event: FormEvent): Promise<void> {
    event.preventDefault();
    if (isBusy) return;
    setBusy(true);
    setProblem(undefined);
    try {
      await onSubmit();
    } catch (error) {
      setProblem(messageOf(error));
    }
    setBusy(false);
  }

  return (
    <Form className="stack" onSubmit={submit}>
      {children}
      {problem && (
        <div ref={bringIntoView} className="problem">
          <Notice tone="bad" text={problem} />
        </div>
      )}
      <div className="actions">
        <Button className="button primary" type="submit" aria-disabled={isBusy}>
          {label}
        </Button>
        {others}
      </div>
    </Form>
  );
}
