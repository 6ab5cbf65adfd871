import { jsonText } from './json.ts';

export function download(name: string, blob: Blob): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

export function downloadJson(name: string, value: unknown): void {
  download(`${name}.json`, new Blob([`${jsonText(value)}\n`], { type: 'application/json' }));
}
