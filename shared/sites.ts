import { ValidationError } from './errors.ts';

/** A host with `www.` folded, and with its port if it is an address or localhost. Only http(s) has sites. */
export function siteOf(address: string): string | undefined {
  if (!URL.canParse(address)) return undefined;
  const url = new URL(address);
  if (url.protocol !== 'http:' && url.protocol !== 'https:') return undefined;
  const hostname = url.hostname.replace(/\.$/, '');
  const isLocal = /^(?:[\d.]+|\[.*\]|(?:.*\.)?localhost)$/.test(hostname);
  if (isLocal) return url.port ? `${hostname}:${url.port}` : hostname;
  return hostname.replace(/^www\.(?=.*\.)/, '');
}

/** Reads a site as people write one: a URL, or a bare host. */
export function parseSite(text: string): string | undefined {
  const address = text.trim();
  const site = siteOf(address.includes('://') ? address : `http://${address}`);
  // Chrome escapes a space or a star in a host, where Node refuses it.
  return site && /[*%]/.test(site) ? undefined : site;
}

export function toSite(text: string): string {
  const site = parseSite(text);
  if (!site) throw new ValidationError(`"${text}" is not a site. Give a host, such as example.com.`);
  return site;
}

/** A pattern is a site, `*` for every site, or `localhost:*` for every port of one host. */
export function covers(patterns: readonly string[], site: string): boolean {
  return patterns.some((pattern) => [site, '*', `${site.replace(/:\d+$/, '')}:*`].includes(pattern));
}

const ADDRESS =
  /https?:\/\/[\w.:@[\]%-]+|(?<![\w@./-])(?:(?:[a-z\d-]+\.)+[a-z]{2,}|localhost|(?:\d{1,3}\.){3}\d{1,3})(?::\d+)?(?![\w@-]|\.\w)/gi;
const URL_PATH = /(?<=[\w\]])[/?#][!-~]*/g;

/** The sites that the user named in their own words. An email's domain, or a URL inside a URL, is not one. */
export function sitesIn(text: string): string[] {
  const addresses = text.replace(URL_PATH, '').match(ADDRESS) ?? [];
  return [...new Set(addresses.flatMap((address) => parseSite(address.replace(/[.:]+$/, '')) ?? []))];
}
