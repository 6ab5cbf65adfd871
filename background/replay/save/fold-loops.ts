import type { Move } from './moves.ts';

const LONGEST_BODY = 20;

/** What may differ between the rounds of a loop. A control's name may not: ten fields are not one field ten times. */
const VARYING = ['value', 'near', 'url', 'paths', 'promptText'];
const LABELS: Record<string, string | undefined> = { near: 'row', promptText: 'answer' };

export interface Loop {
  /** The first round, with `{{item.…}}` where the rounds differ. */
  body: Move[];
  items: Record<string, string>[];
}

/** Calls `visit` on each text that may vary, with a word for it, and returns the arguments with what it returned. */
export function mapValues(
  args: unknown,
  visit: (value: string, label: string, key: string) => string,
  fields = VARYING,
): unknown {
  return JSON.parse(JSON.stringify(args), function (this: Record<string, unknown>, key, value) {
    if (key === 'paths' && fields.includes('value'))
      return [value].flat().map((path) => visit(String(path), 'file', key));
    const isValue = fields.includes(key) && ['string', 'number'].includes(typeof value);
    return isValue ? visit(String(value), Object(this.target).name || (LABELS[key] ?? key), key) : value;
  });
}

function valuesOf(moves: Move[]): { value: string; label: string }[] {
  const values: { value: string; label: string }[] = [];
  for (const { args } of moves) mapValues(args ?? {}, (value, label) => String(values.push({ value, label })));
  return values;
}

function loopOf(rounds: Move[][]): Loop {
  const table = rounds.map(valuesOf);
  const columnAt = (index: number): string[] => table.map((values) => values[index]?.value ?? '');
  const names = new Map<string, string>();
  const items = rounds.map((): Record<string, string> => ({}));
  let index = 0;
  const body = (rounds[0] ?? []).map((move) => {
    const args = mapValues(move.args, (value, label) => {
      const column = columnAt(index++);
      if (new Set(column).size === 1) return value;
      const base =
        label
          .toLowerCase()
          .match(/[\p{L}\d]+/gu)
          ?.join('_') ?? 'value';
      const name = names.get(JSON.stringify(column)) ?? (base in (items[0] ?? {}) ? `${base}_${index}` : base);
      names.set(JSON.stringify(column), name);
      for (const [round, item] of items.entries()) item[name] = column[round] ?? '';
      return `{{item.${name}}}`;
    });
    return { ...move, args: Object(args) };
  });
  return { body, items };
}

/** Folds each stretch that repeats, but for its values, into a loop. One step must come three times to count. */
export function foldLoops(moves: Move[]): (Move | Loop)[] {
  // Questions that happened to get the same answer are not one question several times.
  const isAnswer = ({ trace }: Move['step']): boolean =>
    Object.values(trace?.elements ?? {}).some(({ group }) => group);
  const shapes = moves.map(({ step, tool, args }, index) =>
    args && !isAnswer(step) ? tool + JSON.stringify(mapValues(args, () => '')) : String(index),
  );
  const folded: (Move | Loop)[] = [];
  for (let at = 0; at < moves.length;) {
    let [size, count] = [1, 1];
    for (let length = 1; length <= LONGEST_BODY; length++) {
      let same = 0;
      while (at + length + same < shapes.length && shapes[at + same] === shapes[at + length + same]) same++;
      const rounds = 1 + Math.floor(same / length);
      if (rounds >= (length === 1 ? 3 : 2) && rounds * length > size * count) [size, count] = [length, rounds];
    }
    const rounds = Array.from({ length: count }, (_, round) => moves.slice(at + round * size, at + (round + 1) * size));
    folded.push(...(count > 1 ? [loopOf(rounds)] : rounds.flat()));
    at += size * count;
  }
  return folded;
}
