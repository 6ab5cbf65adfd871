import { useState } from 'react';

/** What the user has typed on a screen outlasts a visit to another, until it is saved or discarded. */
export const unsaved = new Map<string, unknown>();

export function useUnsaved<Value>(key: string, initial: Value): [Value, (value: Value) => void] {
  const [value, setValue] = useState((unsaved.get(key) as Value) ?? initial);
  function change(changed: Value): void {
    unsaved.set(key, changed);
    setValue(changed);
  }
  return [value, change];
}
