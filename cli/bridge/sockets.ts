import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { createConnection, type Server, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

const POLL_MS = 5;

/** Undefined when nothing listens there. Later errors show as the socket's `close`. */
export async function dial(path: string): Promise<Socket | undefined> {
  const socket = createConnection(path).setEncoding('utf8');
  socket.on('error', () => {});
  return once(socket, 'connect').then(
    () => socket,
    () => undefined,
  );
}

/** Waits for a process that is starting. Undefined if the signal aborts first. */
export async function dialUntil(path: string, signal: AbortSignal): Promise<Socket | undefined> {
  while (!signal.aborted) {
    const socket = await dial(path);
    if (socket) return socket;
    await sleep(POLL_MS);
  }
  return undefined;
}

/** Listens, replacing a dead process's socket. If a live one has it, resolves to a connection to that one. */
export async function claim(server: Server, path: string): Promise<Socket | undefined> {
  try {
    await once(server.listen(path), 'listening');
    return undefined;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw error;
    const holder = await dial(path);
    if (holder) return holder;
    rmSync(path, { force: true });
    return claim(server, path);
  }
}

export function closed(socket: Socket): Promise<void> {
  return new Promise((resolve) => (socket.closed ? resolve() : socket.resume().once('close', () => resolve())));
}
