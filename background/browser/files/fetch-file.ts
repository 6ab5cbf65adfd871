import { checkSize } from '../../../shared/files.ts';
import { siteOf } from '../../../shared/sites.ts';
import type { CallContext } from '../../tools/tool.ts';

async function permitReading(context: CallContext, url: string): Promise<void> {
  const site = siteOf(url);
  if (site && !context.mayRead(site)) await context.requestSites([site]);
}

/** Gets a file that the browser has already loaded for the run, with the user's cookies as it did. */
export async function fetchFile(context: CallContext, url: string): Promise<Blob> {
  await permitReading(context, url);
  const response = await fetch(url, { credentials: 'include', signal: context.signal });
  await permitReading(context, response.url);
  if (!response.ok) throw new Error(`The site answered HTTP ${response.status} when asked for the file again.`);
  checkSize('The file', Number(response.headers.get('content-length')));
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    checkSize('The file', size);
    chunks.push(chunk);
  }
  return new Blob(chunks, { type: response.headers.get('content-type') ?? '' });
}
