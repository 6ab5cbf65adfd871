import {
  Client,
  ProtocolError,
  SSEClientTransport,
  StreamableHTTPClientTransport,
  type Transport,
  UnauthorizedError,
} from '@modelcontextprotocol/client';
import { abortable } from '../../../shared/abort.ts';
import { NeedsUserError, TimeoutError } from '../../../shared/errors.ts';
import { siteOf } from '../../../shared/sites.ts';
import type { McpServer } from '../../../shared/tools-file.ts';
import { mapStrings } from '../map-strings.ts';
import { Secrets } from '../secrets.ts';
import { signInFor } from './oauth.ts';

export interface Connecting {
  timeoutMs: number;
  /** The user asked to connect, so a sign-in window may open. */
  mayShowSignIn: boolean;
  /** For a server that is a program. */
  start?(): Transport;
}

/** With these, a server that speaks only SSE answers the first POST of Streamable HTTP. */
const NOT_STREAMABLE = [400, 404, 405];

async function open(transport: Transport, timeout: number): Promise<Client> {
  const client = new Client({ name: 'Errand', version: chrome.runtime.getManifest().version });
  const signal = AbortSignal.timeout(timeout);
  try {
    await abortable(client.connect(transport, { timeout }), signal);
    return client;
  } catch (error) {
    transport.close().catch(() => {});
    throw signal.aborted ? new TimeoutError(`it did not answer within ${timeout / 1000} s`) : error;
  }
}

async function connectTo(
  { url, type, headers, oauth }: McpServer,
  { timeoutMs, mayShowSignIn, start }: Connecting,
): Promise<Client> {
  if (url === undefined) {
    if (!start) throw new Error('only the errand command can start a program');
    return open(start(), timeoutMs);
  }
  const secrets = await Secrets.of();
  const authProvider = signInFor(url, oauth);
  const options = {
    authProvider,
    requestInit: { headers: mapStrings(headers, (text) => secrets.reveal(text, siteOf(url) ?? '')) },
    fetch: (input: string | URL, init?: RequestInit) => fetch(input, { ...init, credentials: 'omit' }),
  };

  async function over(Kind: typeof SSEClientTransport | typeof StreamableHTTPClientTransport): Promise<Client> {
    const transport = new Kind(new URL(String(url)), options);
    try {
      return await open(transport, timeoutMs);
    } catch (error) {
      if (!(error instanceof UnauthorizedError)) throw error;
      if (!mayShowSignIn) throw new NeedsUserError("it needs a sign-in: press Connect on Errand's Tools screen");
      await transport.finishAuth(await authProvider.complete());
      return open(new Kind(new URL(String(url)), options), timeoutMs);
    }
  }

  if (type === 'sse') return over(SSEClientTransport);
  return over(StreamableHTTPClientTransport).catch((error: unknown) => {
    if (type || !NOT_STREAMABLE.includes(statusOf(error))) throw error;
    return over(SSEClientTransport);
  });
}

/** The server answered, with an error. */
function isRefusal(error: unknown): boolean {
  return error instanceof ProtocolError;
}

/** A server that has forgotten the session, or the sign-in, turns a call away without running it. */
function wasTurnedAway(error: unknown): boolean {
  return error instanceof UnauthorizedError || [400, 401, 404].includes(statusOf(error));
}

function statusOf(error: unknown): number {
  return Number(Object(error).status ?? Object(error).data?.status);
}

export const connector = { connectTo, isRefusal, wasTurnedAway };
