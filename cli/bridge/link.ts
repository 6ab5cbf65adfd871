import { createHmac, randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import type { Socket } from 'node:net';
import { join } from 'node:path';
import type { ClientApi, ClientListener } from '../../shared/client-api.ts';
import { ValidationError } from '../../shared/errors.ts';
import { jsonLine, jsonReader } from '../../shared/json-lines.ts';
import { connect } from '../../shared/rpc.ts';
import { leaseBrowser } from '../browser/lease.ts';
import type { AgentFlags, BrowserFlags } from '../flags.ts';
import { HOME, socketOf } from '../paths.ts';
import { closed, dial, dialUntil } from './sockets.ts';

const EXTENSION_START_MS = 30_000;
const LOST = 'The browser closed, or Errand was restarted in it. The last step may have taken effect.';

/** A connection to the extension, in a browser that this command started, joined or attached to. */
export interface Link {
  api: ClientApi;
  /** Whether a person can see this browser's side panel. */
  hasWindow: boolean;
  lost: Promise<void>;
  /** Resolves once a browser that nobody else uses has closed. */
  close(): Promise<void>;
}

export function linkOver(
  socket: Socket,
  listener: ClientListener,
  hasWindow: boolean,
  release?: () => Promise<void>,
): Link {
  const api = connect<ClientApi, ClientListener>(
    {
      post: (message) => socket.write(jsonLine(message)),
      onMessage: (onMessage) => socket.on('data', jsonReader(onMessage)),
      onClose: (onClose) => socket.on('close', onClose),
    },
    listener,
    LOST,
  );
  async function close(): Promise<void> {
    socket.destroy();
    await release?.();
  }
  return { api, hasWindow, lost: closed(socket), close };
}

async function dialExtension(flags: BrowserFlags, listener: ClientListener): Promise<Link> {
  if (flags.attach) {
    const socket = await dial(socketOf('host'));
    if (socket) return linkOver(socket, listener, true);
    throw new ValidationError(
      'No browser to attach to. Run "errand connect" once, then open Errand\'s side panel in your browser.',
    );
  }
  const lease = await leaseBrowser(flags);
  const gaveUp = new AbortController();
  void lease.ended.then(() => gaveUp.abort());
  const timer = setTimeout(() => gaveUp.abort(), EXTENSION_START_MS);
  const socket = await dialUntil(socketOf('host', lease.profile), gaveUp.signal).finally(() => clearTimeout(timer));
  if (socket) return linkOver(socket, listener, !lease.headless, lease.release);
  await lease.release();
  throw new Error(
    'The browser started, but Errand did not answer in it. A policy or a sandbox may forbid native hosts.',
  );
}

async function reachExtension(flags: AgentFlags, listener: ClientListener): Promise<Link> {
  if (flags.files === undefined) return dialExtension(flags, listener);
  const { serveFolder } = await import('./folder.ts');
  const link = await dialExtension(flags, { ...listener, ...serveFolder(flags.files) });
  await link.api.provideFolder();
  return link;
}

/** A tools file is read before any browser starts, so that a bad one is refused at once. */
export async function openLink(
  flags: AgentFlags,
  listener: Required<Pick<ClientListener, 'onEvent' | 'onToolsChanged'>>,
): Promise<Link> {
  if (!flags.tools) return reachExtension(flags, listener);
  const { ToolPrograms } = await import('./tool-programs.ts');
  const programs = new ToolPrograms(flags.tools);
  const link = await reachExtension(flags, { ...listener, ...programs.listener });
  const close = async (): Promise<void> => void (await Promise.all([link.close(), programs.close()]));
  await programs.provideTo(link.api).catch(async (error: unknown) => {
    await close();
    throw error;
  });
  return { ...link, close };
}

/** Each name gets its own token, from a key that only this user can read. */
export function identityOf(name: string): { name: string; token: string } {
  const path = join(HOME, 'client-key');
  if (!existsSync(path)) {
    mkdirSync(HOME, { recursive: true, mode: 0o700 });
    writeFileSync(path, randomBytes(32), { mode: 0o600 });
  }
  return { name, token: createHmac('sha256', readFileSync(path)).update(name).digest('hex') };
}
