import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { ACCOUNT, accountRoutes } from './account.ts';
import { contactRoutes } from './contacts.ts';
import { homeRoutes } from './home.ts';
import { html, layout } from './html.ts';
import { inboxRoutes } from './inbox.ts';
import { productRoutes } from './products.ts';
import type { Reply, Routes } from './route.ts';
import { initialState, type State } from './state.ts';

const ROUTES: Routes = { ...homeRoutes, ...contactRoutes, ...productRoutes, ...accountRoutes, ...inboxRoutes };
const NOT_FOUND: Reply = { title: 'No such page', content: html``, status: 404 };
const STYLE = readFileSync(new URL('style.css', import.meta.url));

async function respond(state: State, request: IncomingMessage, response: ServerResponse): Promise<unknown> {
  const send = (type: string, body: string | Buffer, status = 200): unknown =>
    response.writeHead(status, { 'content-type': `${type}; charset=utf-8` }).end(body);
  const { pathname, searchParams } = new URL(request.url ?? '/', 'http://localhost');
  const { sessions, ...data } = state;
  if (pathname === '/style.css') return send('text/css', STYLE);
  if (pathname === '/api/state') return send('application/json', JSON.stringify(data, null, 2));

  const fields = request.method === 'POST' ? new URLSearchParams(await text(request)) : searchParams;
  const user = sessions.some((session) => request.headers.cookie?.includes(session)) ? ACCOUNT.user : undefined;
  const reply = ROUTES[`${request.method} ${pathname}`]?.({ state, fields, user }) ?? NOT_FOUND;
  if ('content' in reply) return send('text/html', layout(reply.title, reply.content, user).markup, reply.status);
  if (reply.session !== undefined)
    response.setHeader('set-cookie', `practice=${reply.session}; HttpOnly; SameSite=Lax`);
  return response.writeHead(303, { location: reply.redirect }).end();
}

/** Serves a fresh copy of the site on this machine only. Port 0 is any free port. */
export async function startPracticeSite(port = 0): Promise<{ url: string; state: State; close(): void }> {
  const state = initialState();
  const server = createServer((request, response) => respond(state, request, response).catch(() => response.destroy()));
  await once(server.listen(port, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url, state, close: () => server.close().closeAllConnections() };
}
