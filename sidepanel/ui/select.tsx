import { ChevronDown } from 'lucide-react';
import { type ReactNode, useId } from 'react';

interface Props {
  label: string;
  /** An option that is plain text is its own label. */
  options: (string | { value: string; label: string })[];
  value: string;
  onChange(value: string): void;
}

export function Select({ label, options, value, onChange }: Props): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <div className="select">
        <select id={id} value={value} onChange={(event) => onChange(event.target.value)}>
          {options
            .map((option) => (typeof option === 'string' ? { value: option, label: option } : option))
            .map((option) => (
              <option key={option.value} value={option.value}>
                {option.label}
              </option>
            ))}
        </select>
        <ChevronDown />
      </div>
    </div>
  );
}
