import { siteOf } from '../../../shared/sites.ts';
import { estimateTokens } from '../../../shared/tokens.ts';
import { ensureConnection } from '../attach.ts';
import type { Frame } from '../frame.ts';
import type { Page } from '../page.ts';

/** The debugger sees past the masks of a snapshot, so the page's passwords and cookies are concealed first. */
export async function prepareToInspect(page: Page): Promise<Frame> {
  const top = await page.top({ ask: true });
  await ensureConnection(page);
  const { cookies } = await page.tab.connection.send('Network.getCookies', {});
  // A short cookie, or one of words alone, is a preference, and masking its value would garble ordinary words.
  const tokens = cookies.map(({ value }) => value).filter((value) => value.length >= 12 && /\d/.test(value));
  for (const value of [...tokens, ...(await top.call('sensitiveValues'))]) page.context.conceal(value);
  return top;
}

export function mayShow({ context }: Page, address: string): boolean {
  const site = siteOf(address);
  return site !== undefined && context.mayRead(site);
}

export function clock(at = Date.now()): string {
  return new Date(at).toTimeString().slice(0, 8);
}

/** The newest lines that fit, under a note on the rest. */
export function newest(lines: string[], tokens: number): string[] {
  let left = tokens;
  const cut = lines.findLastIndex((line) => {
    left -= estimateTokens(line) + 1;
    return left < 0;
  });
  return cut < 0 ? lines : [`(${cut + 1} earlier ones are left out. Use filter.)`, ...lines.slice(cut + 1)];
}
