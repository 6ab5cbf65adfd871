import { z } from 'zod';
import { NotFoundError, ValidationError } from '../../../shared/errors.ts';
import type { List } from '../../../shared/list-protocol.ts';
import type { Target } from '../../../shared/page-protocol.ts';
import type { Row } from '../../../shared/sheets/table.ts';
import { shortened } from '../../../shared/tokens.ts';
import { Secrets } from '../../tools/secrets.ts';
import type { InstancePool } from '../../tools/stateful/instance-pool.ts';
import { ownerOf, TABLES } from '../../tools/stateful/tables.ts';
import type { CallContext } from '../../tools/tool.ts';
import { attachIfPossible } from '../attach.ts';
import { type BrowserTool, defineBrowserTool } from '../browser-tool.ts';
import { HARVEST_MS, Harvest, type Plan } from '../extract/harvest.ts';
import { type Fields, matchFields, mayShift, offeredCells, rowTest, scoreOf } from '../extract/match-fields.ts';
import type { Frame } from '../frame.ts';
import type { Page } from '../page.ts';
import { elementArgs, type Handle, named, resolve, search, uidOrTarget } from '../targets.ts';
import { defuse } from '../uids.ts';

const DEFAULT_ROWS = 10_000;
const MOST_ROWS = 50_000;
const SAMPLE_ROWS = 3;
/** A list that scores this many times less than the best is no rival to it. */
const RIVAL_RATIO = 10;

async function bestList(
  page: Page,
  fields: Fields,
  selectors: string[],
  within?: Handle,
): Promise<List & { frame: Frame; rival?: List }> {
  const found: (List & { frame: Frame; score: number })[] = [];
  async function look(frame: Frame): Promise<number[]> {
    const { lists, frames } = await frame.call('findLists', { ref: within?.ref, selectors });
    for (const list of lists) if (list.items.length > 0) found.push({ ...list, frame, score: scoreOf(fields, list) });
    return frames;
  }
  if (within) await look(within.frame);
  else await search(page, async (frame) => ({ matches: [], total: 0, frames: await look(frame) }));
  const [best] = found.sort((a, b) => b.score - a.score);
  if (!best)
    throw new NotFoundError(
      'No repeated rows or cards are here. Use read_page, or wait_for if they are still to come.',
    );
  if (matchFields(fields, best.items).size === 0) throw unmatchedError(Object.keys(fields), best);
  const { size } = matchFields(fields, best.items);
  const overlaps = ({ items }: List): boolean =>
    items.some(({ text }) => best.items.some((own) => own.text.includes(text) || text.includes(own.text)));
  const rival = found.find(
    (list) => list.score > best.score / RIVAL_RATIO && !overlaps(list) && matchFields(fields, list.items).size >= size,
  );
  return { ...best, rival };
}

/** What the model must know about the page's other lists. */
function remarksOn({ sections, onlyUnder, rival }: List & { rival?: List }): string[] {
  const headings = shortened(sections.map((heading) => JSON.stringify(heading)).join(', '), 60);
  const remarks = [];
  if (onlyUnder !== undefined)
    remarks.push(`Only the list under ${JSON.stringify(onlyUnder)} was read, of ${headings}.`);
  else if (headings)
    remarks.push(`The rows come from ${sections.length} lists, under ${headings}. For one alone, give a uid in it.`);
  if (rival)
    remarks.push(
      `Another list has these fields and was not read. It begins ${JSON.stringify(shortened(rival.items[0]?.text ?? '', 15))}; give a uid in it to read it.`,
    );
  return remarks;
}

function adviceFor(unmatched: string[], { items }: Pick<List, 'items'>): string {
  return defuse(
    `Could not match: ${unmatched.join(', ')}. Give fields as {"name": "where"}, with a CSS selector or one of: ${offeredCells(items)}.`,
  );
}

function unmatchedError(...about: Parameters<typeof adviceFor>): Error {
  return new NotFoundError(adviceFor(...about));
}

/** A uid dies with its page, so Next is known from here on by its name, or by its place in the pager. */
async function targetOf(
  page: Page,
  { frame, shape }: List & { frame: Frame },
  next?: string | Target,
): Promise<Plan['next']> {
  if (typeof next !== 'string') return next && /^(?:(?:go to )?page )?\d+$/i.test(next.name) ? 'pager' : next;
  const { ref } = await resolve(page, next);
  const { role, name = '' } = page.named[next] ?? {};
  if (/^$|\d/.test(name) && (await frame.call('pager', shape)).next?.ref === ref) return 'pager';
  if (!name)
    throw new ValidationError(
      'That Next control has no name to find it by on later pages. Extract each page, and click it in between.',
    );
  return { role, name };
}

/** Each call has a table of its own, so that trying again never doubles rows. */
async function store(pool: InstancePool, context: CallContext, rows: Row[]): Promise<string> {
  const safe = (await Secrets.of(context.run)).redact(rows);
  return pool.use(TABLES, ownerOf(context), async (tables) => {
    const taken = tables.list().map(({ name }) => name);
    let name = 'table';
    for (let number = 2; taken.includes(name); number++) name = `table ${number}`;
    await tables.add(name, safe);
    return name;
  });
}

export function extractTool(pool: InstancePool): BrowserTool {
  return defineBrowserTool({
    name: 'extract',
    description:
      'Read repeated rows or cards into a table, scrolling and following next (uid or target of Next) to the end. fields: names, such as ["title","price","link"]. uid: anything in the list, if there are several.',
    schema: z.strictObject({
      fields: z
        .union([z.array(z.string()), z.record(z.string(), z.string())])
        .refine((fields) => Object.keys(fields).length > 0, 'Name at least one field'),
      next: uidOrTarget.optional(),
      ...elementArgs,
      limit: z.number().min(1).max(MOST_ROWS).optional(),
    }),
    effect: 'idempotent',
    timeoutMs: HARVEST_MS + 60_000,
    async handler({ fields: given, next, limit = DEFAULT_ROWS, ...args }, page) {
      const { context } = page;
      const fields: Fields = Array.isArray(given) ? Object.fromEntries(given.map((name) => [name, ''])) : given;
      const selectors = Object.values(fields).filter((hint) => /^[a-z]+\d?$|[.#[@>:]/.test(hint));
      const startedOn = (await page.top({ ask: true })).documentId;
      await attachIfPossible(page);
      const anchor = named(args);
      const list = await bestList(
        page,
        fields,
        selectors,
        anchor === undefined ? undefined : await resolve(page, anchor),
      );
      await context.dispatch({ site: list.frame.site, access: 'read', action: 'Read the list to its end' });
      const isRow = rowTest(list.items);
      const plan = { shape: list.shape, selectors, isRow, limit, next: await targetOf(page, list, next) };
      const harvest = new Harvest(page, list.frame, plan);
      const ending = await harvest.run();

      const all = harvest.items.filter(isRow);
      if (all.length === 0) throw new Error(`No rows were read: ${ending.reason}.`);
      const items = all.slice(0, limit);
      const { complete: hasEnded, reason } =
        all.length > limit ? { complete: false, reason: `it reached the limit of ${limit} rows` } : ending;
      const keys = matchFields(fields, items);
      const unmatched = Object.keys(fields).filter((name) => !keys.has(name));
      // Nobody reads a workflow's remarks, and a lost column would pass for changed data.
      if (unmatched.length > 0 && context.threadId) throw unmatchedError(unmatched, { items });
      const rows = items.map(({ cells }) =>
        Object.fromEntries([...keys].map(([name, key]) => [name, cells[key] ?? ''])),
      );
      const table = await store(pool, context, rows);

      const others = harvest.items.filter((item) => !isRow(item));
      const shifting = [...keys].filter(([, key]) => mayShift(key, items)).map(([name]) => name);
      const complete = hasEnded && shifting.length === 0;
      const repeats = rows.length - new Set(rows.map((row) => JSON.stringify(row))).size;
      const sources = [...keys].map(([name, key]) => {
        const empty = rows.filter((row) => !row[name]).length;
        return `${name} from ${JSON.stringify(key)}${empty > 0 ? ` (empty in ${empty})` : ''}`;
      });
      const lines = [
        `Read ${rows.length} rows from ${harvest.pages} ${harvest.pages === 1 ? 'page' : 'pages'} into the table "${table}", which the user can see and download.`,
        hasEnded ? `That is all of them: ${reason}.` : `There may be more. It stopped because ${reason}.`,
        `Fields: ${sources.join('; ')}.`,
        shifting.length > 0 &&
          `Some rows lack a part, so ${shifting.join(', ')} may hold a neighbour's value. Point at it with a CSS selector.`,
        ...remarksOn(list),
        unmatched.length > 0 && adviceFor(unmatched, { items }),
        repeats > 0 && `${repeats} rows read the same as an earlier one, and were kept.`,
        others.length > 0 &&
          `Left out ${others.length} entries unlike the rest, such as ${JSON.stringify(shortened(others[0]?.text ?? '', 25))}.`,
        ...rows
          .slice(0, SAMPLE_ROWS)
          .map((row) => shortened(JSON.stringify(row), context.run.budget.observationTokens / 8)),
      ];
      const navigated = (await page.top().catch(() => undefined))?.documentId !== startedOn;
      return { text: defuse(lines.filter(Boolean).join('\n')), data: { rows, complete }, navigated };
    },
  });
}
