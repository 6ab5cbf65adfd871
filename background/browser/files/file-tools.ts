import { z } from 'zod';
import { ValidationError } from '../../../shared/errors.ts';
import { describeSize, MAX_LISTED_FILES } from '../../../shared/files.ts';
import { fitPicture } from '../../../shared/fit-picture.ts';
import { workbookText } from '../../../shared/sheets/read.ts';
import { defineTool, type Tool, type ToolOutput } from '../../tools/tool.ts';
import { readingArgs } from '../actions/read.ts';
import { ANSWER_MS, answerFrom, type Reader } from '../reading/answer.ts';
import { type Document, partOf, pdfDocument, textDocument } from '../reading/document.ts';
import { defuse } from '../uids.ts';
import { listNamedFiles, openNamedFile } from './named-files.ts';

const PICTURES = /^image\/(?:png|jpeg|webp|gif)$/;

async function documentOf(file: File): Promise<Document> {
  const heading = defuse(`File: ${file.name} (${describeSize(file.size)})`);
  if ((await file.slice(0, 5).text()) === '%PDF-') return pdfDocument(heading, file);
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (/\.xls[xm]$/i.test(file.name)) return textDocument(heading, await workbookText(bytes));
  try {
    const text = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
    if (!text.includes('\0')) return textDocument(heading, text);
  } catch {
    // Bytes that are not UTF-8 get the same refusal as a binary file.
  }
  throw new ValidationError(
    `${file.name} is not UTF-8 text, a PDF or an .xlsx workbook, so it cannot be read. It can still be uploaded.`,
  );
}

async function pictureOf(file: File, canSee: boolean): Promise<ToolOutput> {
  const refuse = (why: string): never => {
    throw new ValidationError(`${file.name} ${why}. It can still be uploaded.`);
  };
  if (!canSee) refuse('is a picture, and this model cannot see pictures');
  const image = await fitPicture(file).catch(() => refuse('is damaged, or is not the picture that its name says'));
  return { text: `${file.name} is shown.`, image };
}

const listFiles = defineTool({
  name: 'list_files',
  description: 'List the named files: attachments, downloads and the granted folder.',
  schema: z.strictObject({ part: readingArgs.part }),
  effect: 'read',
  onDemand: true,
  async handler({ part = 1 }, context) {
    const files = await listNamedFiles(context);
    const heading =
      files.length >= MAX_LISTED_FILES
        ? `The first ${files.length} files; others can still be named:`
        : `${files.length} files`;
    const lines = files.map(({ path, size }) => `${JSON.stringify(path)} (${describeSize(size)})`);
    return {
      text: partOf(textDocument(heading, lines.join('\n')), part, context.run.budget.pageTokens).text,
      data: files,
    };
  },
});

export function fileTools(reader: Reader): Tool[] {
  const readFile = defineTool({
    name: 'read_file',
    description:
      'Read a named file (text, PDF, .xlsx or image) in parts. question: answer it from all parts, with citations.',
    schema: z.strictObject({ path: z.string().min(1), ...readingArgs }),
    effect: 'read',
    onDemand: true,
    timeoutMs: ANSWER_MS,
    async handler({ path, question, part = 1 }, context) {
      const file = await openNamedFile(context, path);
      const { vision, pageTokens } = context.run.budget;
      if (PICTURES.test(file.type)) return pictureOf(file, vision);
      const document = await documentOf(file);
      return question?.trim() ? answerFrom(document, question, reader, context) : partOf(document, part, pageTokens);
    },
  });
  return [listFiles, readFile];
}
