import type { View } from '../../shared/page-protocol.ts';
import type { PageLine, Seen } from './changes.ts';
import { defuse } from './uids.ts';

const LONGEST_URL = 200;

/** Dialogs and popups come first and, if not all will fit, then what is in view. */
export function byUrgency(lines: PageLine[], allFit: boolean): PageLine[] {
  const rank = ({ onTop, inView }: PageLine): number => (onTop ? 0 : 2) + (inView || allFit ? 0 : 1);
  return lines.toSorted((a, b) => rank(a) - rank(b));
}

export function headingOf({ title, url, httpStatus, isLoading }: Omit<View, 'lines'>): string {
  const address = url.length > LONGEST_URL ? `${url.slice(0, LONGEST_URL)}…` : url;
  const state = `${httpStatus >= 400 ? ` (HTTP error ${httpStatus})` : ''}${isLoading ? ' (still loading)' : ''}`;
  return defuse(`Page: ${title.slice(0, 150) || 'untitled'} <${address}>${state}`);
}

export function emptiness({ mediaType }: Seen): string {
  return mediaType === 'application/pdf'
    ? '(This is a PDF, whose text read_page gives.)'
    : '(No text or controls here. take_screenshot may show more.)';
}
