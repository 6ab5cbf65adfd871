import { CONTROL_END, CONTROL_START, LINK_START } from '../../shared/page-protocol.ts';
import type { UidLedger } from '../storage/run-records.ts';

/** The ledger is saved with the run. Uids from ranges that it has dropped are refused. */
const MOST_RANGES = 400;
const MARKER = new RegExp(`${CONTROL_START}(\\d+)`, 'g');
const LOOKALIKE = /\[(?=[\s\p{Cf}]*\d[\d\p{Cf}]*\s)/gu;

/** Keeps a page's words from passing for a control. */
export function defuse(text: string): string {
  return text.replace(LOOKALIKE, '［');
}

/** Numbers elements as they are shown, across all frames and pages of a conversation. */
export class Uids {
  /** The ledger has changed since this was last set to false. */
  isDirty = false;

  constructor(private readonly ledger: UidLedger) {}

  of(documentId: string, ref: number): string {
    const { ranges } = this.ledger;
    const known = ranges.findLast(
      (range) => ref >= range.ref && ref < range.ref + range.count && range.documentId === documentId,
    );
    if (known) return String(known.uid + ref - known.ref);
    const last = ranges.at(-1);
    if (last?.documentId === documentId && last.ref + last.count === ref) last.count++;
    else ranges.push({ documentId, ref, uid: this.ledger.next, count: 1 });
    if (ranges.length > MOST_RANGES) ranges.shift();
    this.isDirty = true;
    return String(this.ledger.next++);
  }

  resolve(uid: string): { documentId: string; ref: number } | undefined {
    const number = Number(uid.match(/^\[?(\d+)\]?$/)?.[1]);
    const range = this.ledger.ranges.find(
      (candidate) => number >= candidate.uid && number < candidate.uid + candidate.count,
    );
    return range && { documentId: range.documentId, ref: range.ref + number - range.uid };
  }

  /** Turns text from a document into what the model reads. */
  render(documentId: string, text: string): string {
    return defuse(text)
      .replace(MARKER, (_, ref: string) => `[${this.of(documentId, Number(ref))}`)
      .replaceAll(CONTROL_END, ']')
      .replaceAll(LINK_START, '[');
  }
}
