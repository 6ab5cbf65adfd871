import { z } from 'zod';
import { NotFoundError, ValidationError } from '../../shared/errors.ts';
import type { Match, Matches, Target } from '../../shared/page-protocol.ts';
import { ignoring, PageGoneError } from './errors.ts';
import { Frame } from './frame.ts';
import type { Page } from './page.ts';
import { ignoringLostFrame, SnapshotManager } from './snapshot-manager.ts';

const TARGET_TIMEOUT_MS = 5000;
/** Changes in frames and shadow roots are not announced, so the page is searched again this often. */
const POLL_MS = 100;

const target = z.strictObject({ role: z.string().optional(), name: z.string(), near: z.string().optional() });

/** The arguments by which a tool takes an element. */
export const elementArgs = { uid: z.string().optional(), target: target.optional() };
export const uidOrTarget = z.union([z.string(), target]);

export interface Handle {
  frame: Frame;
  ref: number;
}

export interface Results {
  found: (Match & Handle)[];
  total: number;
}

/** Asks a frame, and all the frames that are shown inside it. */
export async function search(page: Page, ask: (frame: Frame) => Promise<Matches>): Promise<Results> {
  const snapshots = new SnapshotManager(page);
  async function within(frame: Frame): Promise<Results> {
    const { matches, total, frames } = await ask(frame);
    const subframes = [...(await snapshots.subframes(frame, frames)).values()].filter(
      (inner) => inner instanceof Frame,
    );
    const inner = await Promise.all(subframes.map((subframe) => within(subframe).catch(ignoringLostFrame)));
    return {
      found: [...matches.map((match) => ({ ...match, frame })), ...inner.flatMap((results) => results?.found ?? [])],
      total: inner.reduce((sum, results) => sum + (results?.total ?? 0), total),
    };
  }
  return snapshots.read(within);
}

/** Searches until something is found or the time is up. */
export async function searchUntilFound(
  page: Page,
  ask: (frame: Frame) => Promise<Matches>,
  ms: number,
): Promise<Results> {
  const until = performance.now() + ms;
  for (;;) {
    const results = await search(page, ask);
    if (results.total > 0 || performance.now() > until) return results;
    const top = await page.top();
    await top.call('nextChange', POLL_MS).catch(ignoring(PageGoneError));
  }
}

export function describeMatch(page: Page, { frame, ref, role, name, detail }: Match & Handle): string {
  const { uids } = page;
  return `[${uids.of(frame.documentId, ref)}] ${uids.render(frame.documentId, `${role} ${JSON.stringify(name)}${detail}`)}`;
}

/** The one element that a call names, by a uid or by a target. */
export async function resolve(page: Page, given: string | Target | undefined): Promise<Handle> {
  if (given === undefined) throw new ValidationError('Say which element: give uid or target.');
  if (typeof given === 'string') return page.element(given);
  const { found, total } = await searchUntilFound(page, (frame) => frame.call('locate', given), TARGET_TIMEOUT_MS);
  const [only] = found;
  if (only && total === 1) return only;
  const wanted = JSON.stringify(given);
  if (only) {
    const rivals = found.map((match) => describeMatch(page, match)).join('\n');
    throw new ValidationError(`${total} elements match ${wanted}. Add near, or use a uid:\n${rivals}`);
  }
  const similar = await search(page, (frame) => frame.call('find', { text: given.name, limit: 5 }));
  const hints = similar.found.map((match) => `\n${describeMatch(page, match)}`).join('');
  throw new NotFoundError(
    `Nothing matches ${wanted}; name must be the whole name. ${hints ? `Similar:${hints}` : 'Use find or take_snapshot.'}`,
  );
}

export function named(args: { uid?: string; target?: Target }): string | Target | undefined {
  if (args.uid !== undefined && args.target) throw new ValidationError('Give uid or target, not both.');
  return args.uid ?? args.target;
}
