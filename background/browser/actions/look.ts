import { z } from 'zod';
import { TimeoutError } from '../../../shared/errors.ts';
import { estimateTokens } from '../../../shared/tokens.ts';
import type { ToolOutput } from '../../tools/tool.ts';
import { attachIfPossible } from '../attach.ts';
import { defineBrowserTool } from '../browser-tool.ts';
import { DialogOpenError, UnreadableError } from '../errors.ts';
import { paginate } from '../fit.ts';
import type { Page } from '../page.ts';
import { SnapshotManager } from '../snapshot-manager.ts';
import { describeMatch, elementArgs, named, resolve, search, searchUntilFound } from '../targets.ts';

const MOST_MATCHES = 50;
const WAIT_MS = 20_000;
export const part = z
  .number()
  .refine((number) => Number.isInteger(number) && number > 0, 'Parts count from 1')
  .optional();
const text = z.string().refine((words) => words.trim() !== '', 'Give some text');

async function prepareToLook(page: Page, ask = true): Promise<void> {
  await page.top({ ask });
  await attachIfPossible(page);
}

/** A blank tab or an open dialog is a true answer to "what is there?". */
export async function orState(page: Page, looking: Promise<ToolOutput>): Promise<ToolOutput> {
  try {
    return await looking;
  } catch (error) {
    if (error instanceof DialogOpenError) return { text: page.describeDialog() };
    if (error instanceof UnreadableError && (error.kind === 'blank' || error.kind === 'ungranted'))
      return { text: error.message };
    throw error;
  }
}

export function getSnapshot(page: Page, { ask = true, viewportOnly = false } = {}): Promise<ToolOutput> {
  return orState(
    page,
    prepareToLook(page, ask).then(() => new SnapshotManager(page).observe({ viewportOnly })),
  );
}

const takeSnapshot = defineBrowserTool({
  name: 'take_snapshot',
  description: 'Show text and controls: in view, of the whole page, or inside uid.',
  schema: z.strictObject({ scope: z.enum(['viewport', 'page']).optional(), ...elementArgs, part }),
  effect: 'read',
  async handler({ scope, part, ...args }, page) {
    const element = named(args);
    if (scope !== 'page' && element === undefined && !part)
      return getSnapshot(page, { viewportOnly: scope === 'viewport' });
    async function inFull(): Promise<ToolOutput> {
      await prepareToLook(page);
      const root = element === undefined ? undefined : await resolve(page, element);
      const { resultTokens } = page.context.run.budget;
      const { text, fingerprint } = await new SnapshotManager(page).inParts(
        { scope: 'page', ref: root?.ref },
        resultTokens,
        part ?? 1,
        root?.frame,
      );
      return { text, fingerprint };
    }
    return element === undefined ? orState(page, inFull()) : inFull();
  },
});

const find = defineBrowserTool({
  name: 'find',
  description: 'Search the whole page for controls and text; gives uids and link URLs.',
  schema: z.strictObject({ text: z.string(), role: z.string().optional() }),
  effect: 'read',
  async handler(query, page) {
    await prepareToLook(page);
    const { found, total } = await search(page, (frame) => frame.call('find', { ...query, limit: MOST_MATCHES }));
    const lines = found.slice(0, MOST_MATCHES).map((match) => ({ match, text: describeMatch(page, match) }));
    const [listed = []] = paginate(lines, page.context.run.budget.observationTokens - 30);
    const more = total > listed.length ? `\n(${total - listed.length} more. Use longer text, or a role.)` : '';
    const none = `Nothing matches ${JSON.stringify(query.text)}. Try fewer words, or scroll: a long list may draw only the rows in view.`;
    const data = listed.map(({ match: { frame, ref, role, name } }) => ({
      uid: page.uids.of(frame.documentId, ref),
      role,
      name,
    }));
    return { text: total > 0 ? listed.map((line) => line.text).join('\n') + more : none, data };
  },
});

const waitFor = defineBrowserTool({
  name: 'wait_for',
  description: `Wait up to ${WAIT_MS / 1000} s for text to appear.`,
  schema: z.strictObject({ text }),
  effect: 'read',
  async handler({ text }, page) {
    await prepareToLook(page);
    const before = page.tab.seen?.documentId;
    const { found } = await searchUntilFound(page, (frame) => frame.call('find', { text, limit: 1 }), WAIT_MS);
    const outcome = found[0]
      ? `Found ${describeMatch(page, found[0])}`
      : `${JSON.stringify(text)} did not appear within ${WAIT_MS / 1000} s.`;
    const changes = await new SnapshotManager(page).changes(estimateTokens(outcome));
    if (!found[0]) throw new TimeoutError(`${outcome}\n${changes.text}`);
    return {
      ...changes,
      text: `${outcome}\n${changes.text}`,
      navigated: before !== undefined && before !== page.tab.seen?.documentId,
    };
  },
});

export const lookTools = [takeSnapshot, find, waitFor];
