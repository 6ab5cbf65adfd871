import { type ReactNode, useId } from 'react';

interface Props {
  label: string;
  hint?: string;
  isOn: boolean;
  onChange(isOn: boolean): void;
}

export function Check({ label, hint, isOn, onChange }: Props): ReactNode {
  const hintId = useId();
  return (
    <div>
      <label className="line check">
        <input type="checkbox" aria-describedby={hint && hintId} checked={isOn} onChange={() => onChange(!isOn)} />
        {label}
      </label>
      {hint && <small id={hintId}>{hint}</small>}
    </div>
  );
}
