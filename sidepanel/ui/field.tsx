import type { ReactNode } from 'react';
import { FieldError, Input, Label, Text, TextArea, TextField, type TextFieldProps } from 'react-aria-components';

interface Props extends TextFieldProps {
  label?: string;
  hint?: ReactNode;
  placeholder?: string;
  /** Makes it a box that grows with its lines. */
  lines?: 'prose' | 'code';
  /** The id of a list of suggestions. */
  list?: string;
}

export function Field({ label, hint, placeholder, lines, list, ...props }: Props): ReactNode {
  return (
    <TextField className="field" autoComplete="off" spellCheck="false" {...props}>
      {label && <Label>{label}</Label>}
      {lines ? (
        <TextArea className={lines} placeholder={placeholder} />
      ) : (
        <Input placeholder={placeholder} list={list} />
      )}
      {hint && <Text slot="description">{hint}</Text>}
      <FieldError className="field-error" />
    </TextField>
  );
}
