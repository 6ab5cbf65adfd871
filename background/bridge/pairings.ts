import { z } from 'zod';
import { DeniedError, ValidationError } from '../../shared/errors.ts';
import type { PairedClient } from '../../shared/panel-api.ts';
import { siteOf } from '../../shared/sites.ts';
import type { Run } from '../runs/run.ts';
import type { RunRegistry } from '../runs/run-registry.ts';
import { StoredDocument } from '../storage/stored-document.ts';

const LOCALHOST = ['localhost:*', '127.0.0.1:*', '[::1]:*'];

const Pairing = z.object({ id: z.string(), name: z.string(), localhost: z.boolean() });
const storedPairings = new StoredDocument('pairings', z.array(Pairing).default([]));

interface SharedTab {
  id: number;
  site: string;
}

/** Only a hash of the token is kept. */
export async function clientIdOf(name: string, token: string): Promise<string> {
  return new Uint8Array(await crypto.subtle.digest('SHA-256', new TextEncoder().encode(`${name}\n${token}`))).toHex();
}

/** The programs that the user lets into their everyday browser, and what the panel has granted each. */
export class Pairings {
  /** By client: its runs that are going on, oldest first, and a tab that waits for its next run. */
  readonly #runs = new Map<string, Run[]>();
  readonly #waitingTabs = new Map<string, SharedTab>();

  constructor(private readonly runs: RunRegistry) {}

  async list(): Promise<PairedClient[]> {
    return (await storedPairings.get()).map((pairing) => ({
      ...pairing,
      runIds: this.#runsOf(pairing.id).map((run) => run.id),
    }));
  }

  async isPaired(id: string): Promise<boolean> {
    return (await storedPairings.get()).some((pairing) => pairing.id === id);
  }

  /** Asks the user, as a question of the run. Throws if they refuse. */
  async pair(id: string, name: string, run: Run): Promise<void> {
    const code = String(Number.parseInt(id.slice(0, 8), 16) % 10_000).padStart(4, '0');
    const { choice } = await run.ask({ kind: 'pair', name, code });
    if (choice === 'deny') throw new DeniedError(`The user refused to pair ${name} with their browser.`);
    await storedPairings.update((all) => [...all.filter((other) => other.id !== id), { id, name, localhost: false }]);
  }

  /** Gives a new run of the client what the panel has granted it. */
  async equip(id: string, run: Run): Promise<void> {
    this.#runs.set(id, [...this.#runsOf(id), run]);
    const pairing = (await storedPairings.get()).find((other) => other.id === id);
    if (!pairing) return run.stop('The user revoked this program.');
    trustLocalhost(run, pairing.localhost);
    const tab = this.#waitingTabs.get(id);
    this.#waitingTabs.delete(id);
    if (tab && !this.runs.ownerOf(tab.id)) giveTab(run, tab);
  }

  async revoke(id: string): Promise<void> {
    await storedPairings.update((all) => all.filter((pairing) => pairing.id !== id));
    this.#waitingTabs.delete(id);
    for (const run of this.#runsOf(id)) run.stop('The user revoked this program.');
  }

  async allowLocalhost(id: string, localhost: boolean): Promise<void> {
    await storedPairings.update((all) =>
      all.map((pairing) => (pairing.id === id ? { ...pairing, localhost } : pairing)),
    );
    for (const run of this.#runsOf(id)) trustLocalhost(run, localhost);
  }

  /** The tab and its site go to the client's newest run, or else to its next one. */
  async shareTab(id: string, tabId: number): Promise<void> {
    const { url = '' } = await chrome.tabs.get(tabId);
    const site = siteOf(url);
    if (!site) throw new ValidationError('Only a web page can be shared. Switch to its tab first.');
    const run = this.#runsOf(id).at(-1);
    const owner = this.runs.ownerOf(tabId);
    if (owner && owner !== run) throw new Error('Another task is working in this tab. Stop it first.');
    const tab = { id: tabId, site };
    if (run) giveTab(run, tab);
    else this.#waitingTabs.set(id, tab);
  }

  #runsOf(id: string): Run[] {
    return this.#runs.get(id)?.filter((run) => !run.signal.aborted) ?? [];
  }
}

function giveTab(run: Run, { id, site }: SharedTab): void {
  if (!run.tabs.owned.includes(id)) run.tabs.owned.push(id);
  run.tabs.current = id;
  run.grants.sites.push(site);
  void run.save();
}

function trustLocalhost(run: Run, isTrusted: boolean): void {
  const { grants } = run;
  grants.trustedSites = isTrusted ? LOCALHOST : [];
  grants.sites = [...grants.sites.filter((site) => !LOCALHOST.includes(site)), ...grants.trustedSites];
  void run.save();
}
