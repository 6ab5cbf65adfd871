import { ChevronDown } from 'lucide-react';
import { type ReactNode, useId } from 'react';

interface Option {
  value: string;
  label: string;
  /** The heading that it stands under, with its neighbours. */
  group?: string;
}

interface Props {
  label: string;
  hint?: string;
  /** An option with no value does not count as a choice. */
  isRequired?: boolean;
  autoFocus?: boolean;
  /** An option that is plain text is its own label. */
  options: (string | Option)[];
  value: string;
  onChange(value: string): void;
}

const optionOf = ({ value, label }: Option): ReactNode => (
  <option key={value} value={value}>
    {label}
  </option>
);

export function Select({ label, hint, isRequired, autoFocus, options, value, onChange }: Props): ReactNode {
  const id = useId();
  const all = options.map((option): Option => (typeof option === 'string' ? { value: option, label: option } : option));
  const runs = Map.groupBy(all, (option) => option.group ?? option);
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <div className="select">
        <select
          id={id}
          aria-describedby={hint && `${id}hint`}
          // biome-ignore lint/a11y/noAutofocus: It is for a field that the user has just added.
          autoFocus={autoFocus}
          required={isRequired}
          value={value}
          onChange={(event) => onChange(event.target.value)}
        >
          {[...runs].map(([head, members]) =>
            typeof head === 'string' ? (
              <optgroup key={head} label={head}>
                {members.map(optionOf)}
              </optgroup>
            ) : (
              optionOf(head)
            ),
          )}
        </select>
        <ChevronDown />
      </div>
      {hint && <small id={`${id}hint`}>{hint}</small>}
    </div>
  );
}
