import type { ReactNode } from 'react';

interface Props {
  label: string;
  isOn: boolean;
  onChange(isOn: boolean): void;
}

export function Check({ label, isOn, onChange }: Props): ReactNode {
  return (
    <label className="line check">
      <input type="checkbox" checked={isOn} onChange={() => onChange(!isOn)} />
      {label}
    </label>
  );
}
