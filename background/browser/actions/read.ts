import { z } from 'zod';
import { ValidationError } from '../../../shared/errors.ts';
import type { ToolOutput } from '../../tools/tool.ts';
import { type BrowserTool, defineBrowserTool } from '../browser-tool.ts';
import { fetchFile } from '../files/fetch-file.ts';
import type { Page } from '../page.ts';
import { ANSWER_MS, answerFrom, type Reader } from '../reading/answer.ts';
import { type Document, markdownDocument, partOf, pdfDocument } from '../reading/document.ts';
import { SnapshotManager } from '../snapshot-manager.ts';
import { headingOf } from '../wording.ts';
import { orState, part } from './look.ts';

export const readingArgs = { question: z.string().max(2000).optional(), part };

async function pdfOf({ tab, context }: Page, documentId: string, url: string, heading: string): Promise<Document> {
  if (tab.pdf?.documentId === documentId) return tab.pdf.document;
  if (!/^https?:/.test(url) || tab.activity.documentMethod === 'POST')
    throw new ValidationError('This PDF has no address to get it from again. The user can save it and attach it.');
  tab.pdf = { documentId, document: await pdfDocument(heading, await fetchFile(context, url)) };
  return tab.pdf.document;
}

export function readPageTool(reader: Reader): BrowserTool {
  async function read(page: Page, question: string | undefined, part: number): Promise<ToolOutput> {
    const { context } = page;
    const { pageTokens } = context.run.budget;
    const isPdf = (await (await page.top({ ask: true })).call('mediaType')) === 'application/pdf';
    const isWhole = isPdf || question;
    const snapshots = new SnapshotManager(page);
    const { text, body, seen, parts } = await snapshots.inParts(
      { scope: 'article' },
      isWhole ? Infinity : pageTokens,
      isWhole ? 1 : part,
    );
    const { title, url, documentId } = seen;
    if (!isWhole) return { text, data: { title, url, markdown: body, part, parts } };
    const document = isPdf
      ? await pdfOf(page, documentId, url, headingOf(seen))
      : markdownDocument(headingOf(seen), body);
    const output = question
      ? await answerFrom(document, question, reader, context)
      : partOf(document, part, pageTokens);
    return { ...output, data: { title, url, ...Object(output.data) } };
  }
  return defineBrowserTool({
    name: 'read_page',
    description:
      'Read the main content or a PDF as Markdown with links, in parts. question: answer it from all parts, with citations.',
    schema: z.strictObject(readingArgs),
    effect: 'read',
    timeoutMs: ANSWER_MS,
    handler: ({ question, part = 1 }, page) => orState(page, read(page, question?.trim(), part)),
  });
}
