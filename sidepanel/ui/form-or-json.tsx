import { type ReactNode, useState } from 'react';
import { messageOf } from '../../shared/errors.ts';
import { t } from '../i18n.ts';
import { Choices } from './choices.tsx';
import { Field } from './field.tsx';
import { jsonText, parseJson } from './json.ts';
import { Notice } from './notice.tsx';

/** A value in a form, or the JSON that is being typed in its place. */
export type Edited<Value> = { value: Value } | { json: string };

export function contentOf<Value>(edited: Edited<Value>, write = (value: Value): unknown => value): unknown {
  return 'json' in edited ? parseJson(edited.json) : write(edited.value);
}

interface Props<Value> {
  edited: Edited<Value>;
  onChange(edited: Edited<Value>): void;
  /** Throws if the form cannot show this JSON. */
  read(content: unknown): Value;
  write?(value: Value): unknown;
  children(value: Value, onChange: (value: Value) => void): ReactNode;
}

export function FormOrJson<Value>({ edited, onChange, read, write, children }: Props<Value>): ReactNode {
  const [problem, setProblem] = useState<string>();
  function show(way: 'form' | 'json'): void {
    try {
      const content = contentOf(edited, write);
      onChange(way === 'json' ? { json: jsonText(content) } : { value: read(content) });
      setProblem(undefined);
    } catch (error) {
      setProblem(messageOf(error));
    }
  }
  function type(json: string): void {
    onChange({ json });
    setProblem(undefined);
  }
  return (
    <>
      <Choices
        label={t('editAs')}
        look="tabs"
        options={[
          { value: 'form', label: t('asForm') },
          { value: 'json', label: 'JSON' },
        ]}
        value={'json' in edited ? 'json' : 'form'}
        onChange={show}
      />
      {problem && <Notice tone="bad" text={problem} />}
      {'json' in edited ? (
        <Field aria-label="JSON" lines="code" value={edited.json} onChange={type} />
      ) : (
        children(edited.value, (value) => onChange({ value }))
      )}
    </>
  );
}
