import { APICallError } from '@ai-sdk/provider';
import type { z } from 'zod';
import { ModelError } from './model-error.ts';

const METADATA_TIMEOUT_MS = 10_000;

function refusal(response: Response, responseBody: string): APICallError {
  const { url, status: statusCode, statusText: message } = response;
  const responseHeaders = Object.fromEntries(response.headers);
  return new APICallError({ url, statusCode, message, responseBody, responseHeaders, requestBodyValues: undefined });
}

/** A model server gets no cookies, and any status but success is thrown. */
export async function request(input: RequestInfo | URL, init?: RequestInit): Promise<Response> {
  // On a redirect to another origin the browser drops `Authorization`, but would carry a key in any other header.
  const hasKeyHeader = new Headers(init?.headers).keys().some((name) => name.endsWith('api-key'));
  const response = await fetch(input, { ...init, credentials: 'omit', redirect: hasKeyHeader ? 'manual' : 'follow' });
  if (response.type === 'opaqueredirect') {
    throw new ModelError(
      'fatal',
      `${new URL(response.url).origin} redirects the request, and the key is not sent on. Make its final address the base URL.`,
    );
  }
  if (!response.ok) throw refusal(response, await response.text());
  return response;
}

/** A wrong path often answers 200, with a web page or a JSON error where the events should be. */
export async function requestEvents(input: RequestInfo | URL, init?: RequestInit): Promise<Response> {
  const response = await request(input, init);
  if (!/html|application\/json/.test(response.headers.get('content-type') ?? '')) return response;
  const body = await response.text();
  if (!/^(?:data|event):/m.test(body)) throw refusal(response, body);
  return new Response(body, response);
}

export async function requestJson<Value>(url: string, schema: z.ZodType<Value>, init?: RequestInit): Promise<Value> {
  const response = await request(url, { ...init, signal: AbortSignal.timeout(METADATA_TIMEOUT_MS) });
  const body = await response.text();
  try {
    return schema.parse(JSON.parse(body));
  } catch {
    throw refusal(response, body);
  }
}

export function bearer(apiKey: string): Record<string, string> {
  return apiKey ? { authorization: `Bearer ${apiKey}` } : {};
}
