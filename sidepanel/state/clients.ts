import { useEffect, useState } from 'react';
import type { PairedClient } from '../../shared/panel-api.ts';
import { report, usePanel } from './store.ts';
import { worker } from './worker.ts';

/** The paired programs, read again whenever one starts or stops working. The function reads them on request. */
export function useClients(): [PairedClient[], () => Promise<void>] {
  const [clients, setClients] = useState<PairedClient[]>([]);
  const clientRuns = usePanel(({ runs }) =>
    runs.flatMap((run) => (run.client && run.activity ? run.runId : [])).join(),
  );
  const refresh = (): Promise<void> => worker.listClients().then(setClients, report);
  useEffect(() => void refresh(), [clientRuns]);
  return [clients, refresh];
}
