import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { OFFLINE } from '../measure.ts';

const COUNTER = `<div style="position: fixed; top: 40%; right: 0; z-index: 2147483647; background: white">
  <button id="bench-add">Count up</button> <span id="bench-count">Counted 0 times</span></div><script src="/counter.js"></script>`;
const COUNTER_SCRIPT = `let count = 0;
  document.getElementById('bench-add').onclick = () => {
    document.getElementById('bench-count').textContent = 'Counted ' + ++count + ' times';
  };`;

export interface SavedPage {
  name: string;
  bytes: number;
  url: string;
  /** The address of a copy with some markup added at its end. */
  withMarkup(markup: string): string;
  /** The address of a copy with a button that counts its clicks. */
  withCounter(): string;
}

export function servePages(site, folder: string): SavedPage[] {
  site.serve((_, response) => response.setHeader('content-type', 'text/javascript').end(COUNTER_SCRIPT), '/counter.js');
  let served = 0;
  return readdirSync(folder)
    .filter((name) => name.endsWith('.html'))
    .map((name) => {
      const html = readFileSync(join(folder, name));
      const withMarkup = (markup: string): string =>
        site.serve(
          (_, response) =>
            response.setHeader('content-security-policy', OFFLINE).end(Buffer.concat([html, Buffer.from(markup)])),
          `/saved/${served++}`,
        );
      return { name, bytes: html.length, url: withMarkup(''), withMarkup, withCounter: () => withMarkup(COUNTER) };
    });
}
