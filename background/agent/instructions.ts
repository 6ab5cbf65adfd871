import type { Run } from '../runs/run.ts';
import { storedSettings } from '../storage/settings.ts';
import { Secrets } from '../tools/secrets.ts';

/** The user's standing instructions: those for every task, and those for the sites that this one was given or has read. */
export async function standingInstructions(run: Run): Promise<string> {
  const { instructions, siteInstructions } = await storedSettings.get();
  const sites = [...run.grants.sites, ...run.grants.readSites];
  const forSites = siteInstructions.filter(({ name }) => sites.includes(name));
  const lines = [instructions.trim(), ...forSites.map(({ name, text }) => `On ${name}: ${text}`)].filter(Boolean);
  if (lines.length === 0) return '';
  return (await Secrets.of(run)).redact(`\n\nThe user's standing instructions:\n${lines.join('\n')}`.toWellFormed());
}
