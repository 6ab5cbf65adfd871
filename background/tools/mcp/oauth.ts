import type { OAuthClientProvider } from '@modelcontextprotocol/client';
import { z } from 'zod';
import type { McpServer } from '../../../shared/tools-file.ts';
import { StoredDocument } from '../../storage/stored-document.ts';

type Saved = Partial<{
  client: Awaited<ReturnType<OAuthClientProvider['clientInformation']>>;
  tokens: Awaited<ReturnType<OAuthClientProvider['tokens']>>;
}>;

/** By the server's URL. The MCP library checks what it is given back. */
const stored = new StoredDocument('oauth', z.record(z.string(), z.custom<Saved>()).default({}));

export function forgetSignIn(url: string): Promise<void> {
  return stored.update(({ [url]: _, ...others }) => others);
}

export interface SignIn extends OAuthClientProvider {
  /** Shows the server's sign-in page, once the library has asked for it, and returns what it sent back. */
  complete(): Promise<URLSearchParams>;
}

export function signInFor(url: string, { clientId, scope }: NonNullable<McpServer['oauth']> = {}): SignIn {
  const redirectUrl = chrome.identity.getRedirectURL();
  const state = crypto.randomUUID();
  const save = (change: Saved): Promise<void> =>
    stored.update((all) => ({ ...all, [url]: { ...all[url], ...change } }));
  let verifier = '';
  let page: URL | undefined;
  let discovered: Awaited<ReturnType<NonNullable<OAuthClientProvider['discoveryState']>>>;
  return {
    redirectUrl,
    clientMetadata: {
      client_name: 'Errand',
      redirect_uris: [redirectUrl],
      grant_types: ['authorization_code', 'refresh_token'],
      response_types: ['code'],
      token_endpoint_auth_method: 'none',
      scope,
    },
    state: () => state,
    clientInformation: async () =>
      (await stored.get())[url]?.client ?? (clientId ? { client_id: clientId } : undefined),
    saveClientInformation: (client) => save({ client }),
    tokens: async () => (await stored.get())[url]?.tokens,
    saveTokens: (tokens) => save({ tokens }),
    invalidateCredentials: (what) =>
      what === 'all' || what === 'client'
        ? forgetSignIn(url)
        : what === 'tokens'
          ? save({ tokens: undefined })
          : undefined,
    codeVerifier: () => verifier,
    saveCodeVerifier(given) {
      verifier = given;
    },
    discoveryState: () => discovered,
    saveDiscoveryState(given) {
      discovered = given;
    },
    redirectToAuthorization(given) {
      page = given;
    },
    async complete() {
      const returned = page && (await chrome.identity.launchWebAuthFlow({ url: page.href, interactive: true }));
      const answer = new URL(returned ?? redirectUrl).searchParams;
      if (answer.get('state') !== state) throw new Error('The sign-in was not completed.');
      return answer;
    },
  };
}
