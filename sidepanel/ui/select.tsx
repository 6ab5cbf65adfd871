import { ChevronDown } from 'lucide-react';
import { type ReactNode, useId } from 'react';

interface Props {
  label: string;
  hint?: string;
  /** An option with no value does not count as a choice. */
  isRequired?: boolean;
  /** An option that is plain text is its own label. */
  options: (string | { value: string; label: string })[];
  value: string;
  onChange(value: string): void;
}

export function Select({ label, hint, isRequired, options, value, onChange }: Props): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <div className="select">
        <select
          id={id}
          aria-describedby={hint && `${id}hint`}
          required={isRequired}
          value={value}
          onChange={(event) => onChange(event.target.value)}
        >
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
      {hint && <small id={`${id}hint`}>{hint}</small>}
    </div>
  );
}
