import type { ReactNode } from 'react';
import { Input, Label, NumberField, type NumberFieldProps, Text } from 'react-aria-components';

interface Props extends NumberFieldProps {
  label: string;
  hint?: string;
  placeholder?: string;
}

export function CountField({ label, hint, placeholder, ...props }: Props): ReactNode {
  return (
    <NumberField className="field" step={1} {...props}>
      <Label>{label}</Label>
      <Input placeholder={placeholder} />
      {hint && <Text slot="description">{hint}</Text>}
    </NumberField>
  );
}
