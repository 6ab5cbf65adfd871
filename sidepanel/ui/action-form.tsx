import { type DependencyList, type FormEvent, type ReactNode, useEffect, useState } from 'react';
import { Button, Form } from 'react-aria-components';
import { messageOf } from '../../shared/errors.ts';
import { t } from '../i18n.ts';
import { Notice } from './notice.tsx';
import { reveal } from './reveal.ts';

interface Props {
  label: string;
  onSubmit(): Promise<unknown>;
  onDiscard?(): void;
  /** A refusal is withdrawn once any of these changes. Without them it stays, to be read while a long text is mended. */
  values?: DependencyList;
  /** Buttons that stand beside the main one. */
  others?: ReactNode;
  children?: ReactNode;
}

/** A form that sends one request at a time. If that is refused, it says why and keeps what was typed. */
export function ActionForm({ label, onSubmit, onDiscard, values = [], others, children }: Props): ReactNode {
  const [isBusy, setBusy] = useState(false);
  const [problem, setProblem] = useState<string>();
  useEffect(() => setProblem(undefined), values);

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
        <div ref={reveal} className="problem">
          <Notice tone="bad" text={problem} />
        </div>
      )}
      <div className="actions">
        <Button className="button primary" type="submit" aria-disabled={isBusy}>
          {label}
        </Button>
        {onDiscard && (
          <Button className="button" onPress={onDiscard}>
            {t('discard')}
          </Button>
        )}
        {others}
      </div>
    </Form>
  );
}
