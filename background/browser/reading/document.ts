// A long text, whether a page, a PDF or a file, and the reading of it in parts.
import { ValidationError } from '../../../shared/errors.ts';
import { pack } from '../../../shared/packing.ts';
import { estimateTokens } from '../../../shared/tokens.ts';
import { offscreen } from '../../sandbox/offscreen.ts';
import type { ToolOutput } from '../../tools/tool.ts';
import { paginate } from '../fit.ts';
import { defuse } from '../uids.ts';

const NOTE_TOKENS = 120;

export interface Passage {
  text: string;
  /** For a citation, such as `page 12`. */
  place: string;
}

export interface Document {
  heading: string;
  passages: Passage[];
  /** Such as `40 pages`. */
  extent: string;
  /** What of it cannot be read. */
  gaps?: string;
}

export async function pdfDocument(heading: string, blob: Blob): Promise<Document> {
  const pages = await (await offscreen()).readPdf(await pack(new File([blob], 'document.pdf')));
  const blank = pages.flatMap((text, index) => (text.trim() ? [] : index + 1));
  const listed = `${blank.slice(0, 20).join(', ')}${blank.length > 20 ? ` and ${blank.length - 20} more` : ''}`;
  return {
    heading,
    extent: `${pages.length} ${pages.length === 1 ? 'page' : 'pages'}`,
    gaps: blank.length > 0 ? `No text on page ${listed}: it may be a scan, which Errand cannot read.` : undefined,
    passages: pages.flatMap((text, index) =>
      text.trim()
        ? linesOf(`(page ${index + 1})\n${text}`).map((line) => ({ text: line, place: `page ${index + 1}` }))
        : [],
    ),
  };
}

function linesOf(text: string): string[] {
  return text.split(/\r\n?|\n/).map((line) => defuse(line) || ' ');
}

export function textDocument(heading: string, text: string): Document {
  const passages = linesOf(text.trimEnd()).map((line, index) => ({ text: line, place: `line ${index + 1}` }));
  return { heading, passages, extent: `${passages.length} lines` };
}

/** Each passage is cited by the heading that it stands under. */
export function markdownDocument(heading: string, markdown: string): Document {
  let place = 'the start';
  const passages = markdown.split('\n').map((text) => {
    if (/^#+ /.test(text)) place = `under ${JSON.stringify(text.replace(/^#+ /, '').slice(0, 80))}`;
    return { text, place };
  });
  return { heading, passages, extent: 'the main content' };
}

export function partOf(
  { heading, passages, gaps }: Document,
  part: number,
  tokens: number,
): ToolOutput & { data: object } {
  const parts = paginate(passages, tokens - estimateTokens(heading) - NOTE_TOKENS);
  const lines = parts[part - 1];
  if (!lines) throw new ValidationError(`There is no part ${part}: this has ${parts.length}.`);
  const markdown = lines.map(({ text }) => text.trimEnd()).join('\n');
  const next =
    part < parts.length ? ` The rest is left out: call again with part ${part + 1}, or with a question.` : '';
  const where = parts.length > 1 && `(Part ${part} of ${parts.length}, from ${lines[0]?.place}.${next})`;
  return {
    text: [heading, markdown, gaps, where].filter(Boolean).join('\n'),
    data: { markdown, part, parts: parts.length },
  };
}
