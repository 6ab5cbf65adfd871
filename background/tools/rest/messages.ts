import { z } from 'zod';
import { ValidationError } from '../../../shared/errors.ts';
import { cellText } from '../../../shared/sheets/table.ts';
import { type RestTool, urlOf } from '../../../shared/tools-file.ts';

export const RestRequest = z.object({
  method: z.string().toUpperCase(),
  url: z.string(),
  headers: z.record(z.string(), z.coerce.string()).default({}),
  body: z.unknown().optional(),
});
export type RestRequest = z.infer<typeof RestRequest>;

export interface RestResponse {
  status: number;
  headers: Record<string, string>;
  /** Parsed if it is JSON. */
  body: unknown;
}

const WITH_BODY = ['POST', 'PUT', 'PATCH'];
/** `{id}`, and not the inside of `{{secret:name}}`. */
const URL_ARGUMENT = /(?<!\{)\{([^{}:]+)\}/g;

/** A secret's placeholder is left readable, to be filled in last. */
export function encodeComponent(text: string): string {
  return encodeURIComponent(text.toWellFormed()).replace(/%7B%7Bsecret%3A([\w-]+)%7D%7D/g, '{{secret:$1}}');
}

function queryOf(fields: [string, unknown][]): string {
  return fields
    .flatMap(([name, value]) =>
      [value].flat().map((one) => `${encodeComponent(name)}=${encodeComponent(cellText(one))}`),
    )
    .join('&');
}

/** Arguments that the URL does not use go to a JSON body, or to the query if the method has none. */
export function requestFor(tool: RestTool, args: Record<string, unknown>): RestRequest {
  const rest = new Map(Object.entries(args));
  const url = urlOf(tool).replace(URL_ARGUMENT, (_, name: string) => {
    const text = cellText(args[name]);
    // An empty or dotted segment would address another resource.
    if (/^\.{0,2}$/.test(text))
      throw new ValidationError(`Parameter validation failed: ${name} is needed for the URL, and cannot be "${text}".`);
    rest.delete(name);
    return encodeComponent(text);
  });
  const { method, headers = {} } = tool;
  if (WITH_BODY.includes(method)) return { method, url, headers, body: Object.fromEntries(rest) };
  const query = queryOf([...rest]);
  return { method, headers, url: query ? `${url}${url.includes('?') ? '&' : '?'}${query}` : url };
}

export function encodeBody(content: unknown, mediaType: string | null): string {
  const isForm = /x-www-form-urlencoded/i.test(mediaType ?? '');
  return isForm ? queryOf(Object.entries(Object(content))) : JSON.stringify(content);
}

/** A whole number that a double would round stays as its digits, since a rounded id names another record. */
function keepDigits(_: string, value: unknown, { source = '' }: { source?: string } = {}): unknown {
  return /^-?\d+$/.test(source) && !Number.isSafeInteger(value) ? source : value;
}

export function parseBody(text: string, mediaType = ''): unknown {
  try {
    return /json/i.test(mediaType) || /^\s*[[{]/.test(text) ? JSON.parse(text, keepDigits) : text;
  } catch {
    return text;
  }
}

/** How long the response itself says that it stays fresh. */
export function freshnessMs(headers: Record<string, string>): number {
  const { 'cache-control': control = '', age = '0', expires = '', date = '', vary } = headers;
  if (/no-store|no-cache/i.test(control) || vary === '*') return 0;
  const maxAge = /(?<!s-)max-age=(\d+)/i.exec(control)?.[1];
  const lifetime = maxAge ? Number(maxAge) * 1000 : Date.parse(expires) - (Date.parse(date) || Date.now());
  return Math.max(0, lifetime - Number(age) * 1000) || 0;
}
