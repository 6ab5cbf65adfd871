import { type DependencyList, useEffect, useState } from 'react';
import { report } from './store.ts';

/** What `load` resolves to, read again when `changes` do. An answer that has been overtaken is dropped. */
export function useLoaded<Value>(
  load: () => Promise<Value> | undefined,
  changes: DependencyList,
): [Value | undefined, (value: Value) => void] {
  const [value, setValue] = useState<Value>();
  useEffect(() => {
    let isWanted = true;
    load()?.then((loaded) => isWanted && setValue(loaded), report);
    return () => {
      isWanted = false;
    };
  }, changes);
  return [value, setValue];
}
