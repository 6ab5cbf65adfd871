import { DeniedError } from '../../shared/errors.ts';
import type { Settings } from '../../shared/settings.ts';
import { covers } from '../../shared/sites.ts';
import type { Run } from '../runs/run.ts';
import { storedSettings } from '../storage/settings.ts';
import type { CallContext, Reach } from './tool.ts';

const NO_WORKAROUND = 'Do not try another way; go on without it, or tell the user.';

/** The guards for one call. They hold whatever the model was told, as no text of the model's can grant anything. */
export class Permissions {
  constructor(
    private readonly run: Run,
    private settings: Settings,
    private readonly ask: CallContext['ask'],
  ) {}

  mayRead(site: string): boolean {
    if (!this.#allows(site, 'read')) return false;
    this.#noteRead(site);
    return true;
  }

  async requestSites(wanted: string[], access: Reach['access']): Promise<void> {
    const blocked = wanted.filter((site) => covers(this.settings.neverSites, site));
    if (blocked.length > 0) throw new DeniedError(`The user has blocked ${blocked.join(', ')}. ${NO_WORKAROUND}`);
    const sites = [...new Set(wanted)].filter((site) => !this.#allows(site, access));
    if (sites.length === 0) return;

    const { choice } = await this.ask({ kind: 'sites', sites });
    if (choice === 'always' || choice === 'never') {
      const list = choice === 'always' ? 'alwaysSites' : 'neverSites';
      await storedSettings.update((settings) => ({ ...settings, [list]: [...new Set([...settings[list], ...sites])] }));
      this.settings = await storedSettings.get();
    }
    if (choice === 'deny' || choice === 'never') {
      throw new DeniedError(`The user refused access to ${sites.join(', ')}. ${NO_WORKAROUND}`);
    }
    this.run.grants.sites.push(...sites);
    this.run.grants.readAnySite ||= choice === 'any';
    await this.run.save();
  }

  /** `isApproved`: the user has already agreed to this commit, as part of a workflow or a batch. */
  async permit(reach: Reach, isApproved: boolean): Promise<void> {
    if (reach.access === 'act' && this.settings.permissionMode === 'read-only') {
      throw new DeniedError(`Errand is set to read only, so this did not happen: ${reach.action}. ${NO_WORKAROUND}`);
    }
    const { site, isEndpoint, access, text } = reach;
    if (site && (!isEndpoint || covers(this.settings.neverSites, site))) await this.requestSites([site], access);
    if (site && text) await this.#permitCarrying(site, text);
    await this.#confirm(reach, isApproved);
    if (site && isEndpoint) this.#noteRead(site);
  }

  #noteRead(site: string): void {
    const { readSites } = this.run.grants;
    if (readSites.includes(site)) return;
    readSites.push(site);
    void this.run.save();
  }

  #allows(site: string, access: Reach['access']): boolean {
    const { sites, readAnySite } = this.run.grants;
    if (covers(this.settings.neverSites, site)) return false;
    return covers(sites, site) || covers(this.settings.alwaysSites, site) || (readAnySite && access === 'read');
  }

  /** Data moves freely only among the sites that were granted for this task. */
  async #permitCarrying(site: string, text: string): Promise<void> {
    const { endpoints, readSites, carrySites } = this.run.grants;
    const sites = [...this.run.grants.sites, ...endpoints];
    const from = readSites.filter((read) => read !== site && !(covers(sites, read) && covers(sites, site)));
    if (from.length === 0 || carrySites.includes(site)) return;
    const { choice } = await this.ask({ kind: 'carry', site, from, text });
    if (choice === 'deny') throw new DeniedError(`The user refused to send that text to ${site}. ${NO_WORKAROUND}`);
    carrySites.push(site);
    await this.run.save();
  }

  async #confirm({ site, access, action, shown, commit }: Reach, isApproved: boolean): Promise<void> {
    const { controls, confirmAll, trustedSites } = this.run.grants;
    if (site && covers(trustedSites, site)) return;
    const mode = this.settings.permissionMode;
    const matters = mode === 'ask-every-time' ? commit || access === 'act' : commit && !isApproved;
    const control = JSON.stringify([site, commit?.control ?? action]);
    if (!matters || confirmAll || mode === 'dont-ask' || controls.includes(control)) return;
    const { choice } = await this.ask({ kind: 'commit', site, action, shown, values: commit?.values ?? [] });
    if (choice === 'deny') throw new DeniedError(`The user declined: ${action}. ${NO_WORKAROUND}`);
    if (choice === 'task') {
      controls.push(control);
      await this.run.save();
    }
  }
}
