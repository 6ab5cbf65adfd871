import { extractText, getDocumentProxy } from 'unpdf';
import { messageOf } from '../shared/errors.ts';
import type { SentFile } from '../shared/sent-file.ts';

export async function readPdf({ base64 }: SentFile): Promise<string[]> {
  const pdf = await getDocumentProxy(Uint8Array.fromBase64(base64)).catch((error: unknown) => {
    const isLocked = Object(error).name === 'PasswordException';
    throw new Error(
      isLocked ? 'The PDF is locked by a password.' : `That is not a PDF that can be read (${messageOf(error)}).`,
    );
  });
  try {
    return (await extractText(pdf)).text;
  } finally {
    await pdf.loadingTask.destroy();
  }
}
