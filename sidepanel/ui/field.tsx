import type { ReactNode } from 'react';
import { FieldError, Input, Label, Text, TextField, type TextFieldProps } from 'react-aria-components';

interface Props extends TextFieldProps {
  label?: string;
  hint?: string;
  placeholder?: string;
}

export function Field({ label, hint, placeholder, ...props }: Props): ReactNode {
  return (
    <TextField className="field" autoComplete="off" spellCheck="false" {...props}>
      {label && <Label>{label}</Label>}
      <Input placeholder={placeholder} />
      {hint && <Text slot="description">{hint}</Text>}
      <FieldError className="field-error" />
    </TextField>
  );
}
