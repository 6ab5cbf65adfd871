// Fitting lines into a budget of tokens.
import { CONTROL_END, CONTROL_START } from '../../shared/page-protocol.ts';
import { estimateTokens, takeTokens } from '../../shared/tokens.ts';

interface Text {
  text: string;
}

/** Prose is shortened in these steps before any control is left out. */
const PROSE_LENGTHS = [400, 160, 60];

function costOf({ text }: Text): number {
  return estimateTokens(text) + 1;
}

export function fits(lines: Text[], tokens: number): boolean {
  let left = tokens;
  return lines.every((line) => {
    left -= costOf(line);
    return left >= 0;
  });
}

export function countControls(lines: Text[]): number {
  return lines.reduce((count, { text }) => count + text.split(CONTROL_START).length - 1, 0);
}

/** Cuts outside a control, unless one control is all that there is. */
function cut(text: string, tokens: number): string {
  const head = takeTokens(text, tokens);
  const opened = head.lastIndexOf(CONTROL_START);
  return head.length < text.length && opened > 0 && opened > head.lastIndexOf(CONTROL_END)
    ? head.slice(0, opened)
    : head;
}

/** Splits lines into parts that each fit, and loses nothing. */
export function paginate<Line extends Text>(lines: Line[], tokens: number): Line[][] {
  if (tokens === Infinity) return [lines];
  const parts: Line[][] = [[]];
  let left = tokens;
  for (const line of lines) {
    for (let rest = line.text; rest;) {
      const text = cut(rest, tokens - 1);
      const cost = costOf({ text });
      if (cost > left && (parts.at(-1)?.length ?? 0) > 0) {
        parts.push([]);
        left = tokens;
      }
      parts.at(-1)?.push(text === line.text ? line : { ...line, text });
      left -= cost;
      rest = rest.slice(text.length);
    }
  }
  return parts;
}

/** The lines that fit, and a sentence on what was left out. Lines that are whole keep their identity. */
export function fit<Line extends Text>(lines: Line[], tokens: number): { kept: Line[]; omission: string } {
  if (fits(lines, tokens)) return { kept: lines, omission: '' };
  const advice = "Use find, read_page, or take_snapshot with scope 'page'.";
  let shortened = lines;
  for (const length of PROSE_LENGTHS) {
    const prose = new RegExp(`[^${CONTROL_START}${CONTROL_END}]{${length + 1},}`, 'g');
    const shorten = (text: string): string => text.replace(prose, (run) => `${run.slice(0, length).toWellFormed()}…`);
    shortened = lines.map((line) => (shorten(line.text) === line.text ? line : { ...line, text: shorten(line.text) }));
    if (fits(shortened, tokens)) return { kept: shortened, omission: `(Long text is cut at …. ${advice})` };
  }
  const [kept = [], ...rest] = paginate(shortened, tokens);
  const omitted = rest.flat();
  return {
    kept,
    omission: `(Left out: ${omitted.length} more lines with ${countControls(omitted)} controls. ${advice})`,
  };
}
