import type { ReactNode } from 'react';
import { Label, Radio, RadioGroup } from 'react-aria-components';

interface Props<Value extends string> {
  label: string;
  look: 'tiles' | 'rows' | 'tabs';
  options: { value: Value; label: string; hint?: string }[];
  value: Value | undefined;
  onChange(value: Value): void;
}

export function Choices<Value extends string>({ label, look, options, value, onChange }: Props<Value>): ReactNode {
  return (
    <RadioGroup className="field" value={value ?? null} onChange={(chosen) => onChange(chosen as Value)}>
      <Label className={look === 'tabs' ? 'visually-hidden' : 'react-aria-Label'}>{label}</Label>
      <div className={`choices ${look}`}>
        {options.map((option) => (
          <Radio key={option.value} value={option.value}>
            <span>{option.label}</span>
            {option.hint && <small>{option.hint}</small>}
          </Radio>
        ))}
      </div>
    </RadioGroup>
  );
}
