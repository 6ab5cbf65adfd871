// When the user had a page to themselves. The browser keeps a page's console beyond the run, so this outlasts it too.
import { z } from 'zod';

const Period = z.object({ from: z.number(), to: z.number() });
type Period = z.infer<typeof Period>;

export async function handoverPeriods(): Promise<Period[]> {
  return z.array(Period).parse((await chrome.storage.session.get('handovers')).handovers ?? []);
}

export function addHandoverPeriod(period: Period): Promise<void> {
  return navigator.locks.request('handovers', async () =>
    chrome.storage.session.set({ handovers: [...(await handoverPeriods()), period] }),
  );
}
