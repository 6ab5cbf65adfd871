// Whole tasks. A script may use a control only once its tool set has shown it, and is judged by the site's own state.
import { setTimeout as sleep } from 'node:timers/promises';
import { countTokens } from 'gpt-tokenizer';
import { type Action, type Control, type Driver, type Exchange, joined } from './drivers/driver.ts';
import { startErrand } from './drivers/errand.ts';
import { bestPeer, each, type Row } from './table.ts';

const THINKING_MS = 500;

export interface Turn {
  open?: string;
  fill?: [Control, string][];
  click?: Control;
  /** Text that the model must read before it can go on, or answer. */
  reads?: string;
  /** A word of the request that may be searched for. */
  search?: string;
  /** The page keeps its controls, so those that were shown before need no new look. */
  keeps?: true;
}

export interface Task {
  name: string;
  request: string;
  turns: Turn[];
  isDone?(): boolean | Promise<boolean>;
}

const controlsOf = ({ fill = [], click }: Turn = {}): Control[] => [
  ...fill.map(([control]) => control),
  ...(click ? [click] : []),
];

const costOf = ({ sent, shown }: Exchange): number => countTokens(`${sent}\n${shown}`);

/**
 * The shortest script has hindsight: in the same turn as its actions, it takes the cheapest look that shows what it
 * needs next, and waits for a late result by its very text. It pays for no look that fell short.
 */
async function play(driver: Driver, turn: Turn, next: Turn | undefined, earlier: string): Promise<Exchange> {
  const refOf = (control: Control): string => driver.refIn(earlier, control) ?? '';
  const actions: Action[] = [
    ...(turn.open ? [{ open: turn.open }] : []),
    ...(turn.fill ?? []).map(([control, value]) => ({ fill: refOf(control), role: control[0], value })),
    ...(turn.click ? [{ click: refOf(turn.click) }] : []),
  ];
  const known = turn.keeps ? earlier : '';
  const suffices = ({ shown }: Exchange): boolean =>
    shown.includes(turn.reads ?? '') && controlsOf(next).every((control) => driver.refIn(known + shown, control));
  async function seeing(done: Exchange): Promise<Exchange | undefined> {
    if (suffices(done)) return done;
    let best: Exchange | undefined;
    for (const look of driver.looks(turn.search)) {
      const all = joined([done, await look()]);
      if (suffices(all) && (!best || costOf(all) < costOf(best))) best = all;
    }
    return best;
  }
  // A model takes a while to reply, and the page's animations end meanwhile.
  await sleep(THINKING_MS);
  const done = await driver.act(actions);
  const seen =
    (await seeing(done)) ?? (await seeing(joined([done, await driver.waitFor(turn.reads ?? controlsOf(next)[0][1])])));
  if (!seen)
    throw new Error(
      `${driver.name} was not shown what it needs after ${JSON.stringify(turn)}:\n${(await driver.snapshot()).shown}`,
    );
  return seen;
}

/** Each request carries the tools, the task and all that went before. The last one gets the answer. */
async function perform(
  driver: Driver,
  { name, request, turns, isDone }: Task,
): Promise<{ tokens: number; turns: number }> {
  let context = countTokens(driver.definitions + request);
  let total = context;
  let shown = '';
  let extraTurns = 0;
  for (const [index, turn] of turns.entries()) {
    const exchange = await play(driver, turn, turns[index + 1], shown);
    shown = turn.keeps ? `${shown}\n${exchange.shown}` : exchange.shown;
    context += costOf(exchange);
    // A model has to read a tool's definition before it can call it.
    if (exchange.sent.includes('load_tools')) extraTurns++;
    total += context;
  }
  if (isDone && !(await isDone())) throw new Error(`${driver.name} did not do "${name}".`);
  return { tokens: total, turns: turns.length + 1 + extraTurns };
}

/** What each request costs more when `errand mcp` lists every tool, as it does without `--lean`. */
async function costOfAllTools(lean: Driver): Promise<number> {
  const full = await startErrand({ isLean: false });
  await full.close();
  return countTokens(full.definitions) - countTokens(lean.definitions);
}

export async function* tasks(drivers: Driver[], list: ((tag: string) => Task)[]): AsyncGenerator<Row> {
  yield { measure: 'Tool definitions, tokens', values: drivers.map(({ definitions }) => countTokens(definitions)) };
  const totals = drivers.map(() => 0);
  let longer = 0;
  for (const taskFor of list) {
    const runs = await each(drivers, (driver) => perform(driver, taskFor('ABCDE'[drivers.indexOf(driver)])));
    const values = runs.map(({ tokens }) => tokens);
    if (runs[0].turns > bestPeer(runs.map(({ turns }) => turns))) longer++;
    for (const [index, value] of values.entries()) totals[index] += value;
    const { name, turns } = taskFor('');
    yield { measure: `${name}: input tokens over ${turns.length + 1} turns`, values };
  }
  yield { measure: `All ${list.length} tasks, input tokens`, values: totals, target: bestPeer(totals) / 2 };
  yield { measure: 'Tasks that take more turns than with the best peer', values: [longer], target: 0 };
  const turns = list.reduce((sum, taskFor) => sum + taskFor('').turns.length + 1, 0);
  yield { measure: 'The same without `--lean`', values: [totals[0] + turns * (await costOfAllTools(drivers[0]))] };
}
