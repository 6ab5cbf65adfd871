import { type ComponentProps, type ReactNode, useState } from 'react';
import { messageOf } from '../../shared/errors.ts';
import { Field } from './field.tsx';
import { readLoose, writeLoose } from './loose-value.ts';

interface Props extends Omit<ComponentProps<typeof Field>, 'value' | 'onChange'> {
  isNumber: boolean;
  value: unknown;
  onChange(value: unknown): void;
}

/** A field for any value. Broken JSON keeps its form from being sent. */
export function LooseField({ isNumber, value, onChange, ...props }: Props): ReactNode {
  const [text, setText] = useState(() => writeLoose(value));
  const [problem, setProblem] = useState<string>();
  function change(typed: string): void {
    setText(typed);
    try {
      onChange(readLoose(typed, isNumber));
      setProblem(undefined);
    } catch (error) {
      onChange(typed);
      setProblem(messageOf(error));
    }
  }
  return (
    <Field {...props} lines={isNumber ? undefined : 'code'} value={text} onChange={change} validate={() => problem} />
  );
}
