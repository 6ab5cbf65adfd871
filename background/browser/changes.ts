// What a reader who saw one observation needs to be told to know the next.
import { diffArrays } from 'diff';
import { CONTROL_START, type Line, type View } from '../../shared/page-protocol.ts';

/** Beyond this many edits a page is as good as new, and a diff would be slow. */
const MOST_EDITS = 300;
const REF = new RegExp(`${CONTROL_START}\\d+`, 'g');

export interface PageLine extends Omit<Line, 'frame'> {
  documentId: string;
  /** The reader has had this line. */
  isShown?: boolean;
}

/** A page with all its frames. */
export interface Seen extends Omit<View, 'lines'> {
  documentId: string;
  lines: PageLine[];
}

export interface Changes {
  /** Lines that are new, or newly in view. */
  fresh: PageLine[];
  /** Lines that the reader knows, and that nothing took the place of. */
  gone: PageLine[];
}

/** Marks in `after` the lines that the reader already has. Undefined if the two are too far apart. */
export function changesBetween(before: Seen, after: Seen): Changes | undefined {
  if (before.documentId !== after.documentId || (after.isPartial && before.position !== after.position))
    return undefined;
  const old = after.isPartial ? before.lines.filter(({ inView, onTop }) => inView || onTop) : before.lines;
  const comparator = (a: PageLine, b: PageLine): boolean => a.text === b.text && a.documentId === b.documentId;
  const edits = diffArrays(old, after.lines, { comparator, maxEditLength: MOST_EDITS });
  if (!edits) return undefined;

  const fresh: PageLine[] = [];
  const removed: PageLine[] = [];
  let [from, to] = [0, 0];
  for (const { added, removed: isRemoved, count } of edits) {
    for (let i = 0; i < count; i++) {
      const earlier = added ? undefined : old[from++];
      const line = isRemoved ? undefined : after.lines[to++];
      if (line) line.isShown = earlier?.isShown;
      if (line && (added || (line.inView && !line.isShown))) fresh.push(line);
      if (!line && earlier?.isShown) removed.push(earlier);
    }
  }
  const keysOf = ({ text, documentId }: PageLine): string[] =>
    (text.match(REF) ?? [text]).map((key) => documentId + key);
  const present = new Set(fresh.flatMap(keysOf));
  // A line that has moved is told with its new neighbours.
  const left = new Set(removed.map(({ text }) => text));
  const moved = new Set(fresh.filter(({ text }) => left.has(text)));
  const told = new Set(fresh);
  const isBeside = (index: number): boolean =>
    [index - 1, index + 1].some((at) => moved.has(after.lines[at] as PageLine));
  return {
    fresh: after.lines.filter((line, index) => told.has(line) || isBeside(index)),
    gone: removed.filter((line) => !keysOf(line).every((key) => present.has(key))),
  };
}

/** Equal for equal states of a page, whatever its elements are numbered. */
export function fingerprintOf({ url, position, lines }: Seen): string {
  const state = [url, position, ...lines.filter(({ inView }) => inView).map(({ text }) => text.replace(REF, ''))].join(
    '\n',
  );
  let hash = 0;
  for (let i = 0; i < state.length; i++) hash = (Math.imul(hash, 31) + state.charCodeAt(i)) | 0;
  return (hash >>> 0).toString(36);
}

export function withoutRefs(text: string): string {
  return text.replace(new RegExp(`${REF.source} `, 'g'), '[');
}
