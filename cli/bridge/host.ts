// The native host. The browser starts it, and it relays between the extension and the clients on its socket.

import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import type { ClientApi } from '../../shared/client-api.ts';
import { jsonLine, jsonReader } from '../../shared/json-lines.ts';
import { chunksOf, type Greeting, HOST_CLIENT, type Relayed } from '../../shared/native-messages.ts';
import { NAMED_TOOLS_FILE, socketOf } from '../paths.ts';
import { claim, closed } from './sockets.ts';
import type { ToolPrograms } from './tool-programs.ts';

const LENGTH_BYTES = 4;

function post(message: Greeting | Relayed): void {
  const body = Buffer.from(JSON.stringify(message));
  const length = Buffer.alloc(LENGTH_BYTES);
  length.writeUInt32LE(body.length);
  process.stdout.write(Buffer.concat([length, body]));
}

async function* messagesFromExtension(): AsyncGenerator<Relayed> {
  let pending = Buffer.alloc(0);
  for await (const bytes of process.stdin) {
    pending = Buffer.concat([pending, bytes]);
    while (pending.length >= LENGTH_BYTES) {
      const end = LENGTH_BYTES + pending.readUInt32LE();
      if (pending.length < end) break;
      yield JSON.parse(pending.toString('utf8', LENGTH_BYTES, end));
      pending = pending.subarray(end);
    }
  }
}

const clients = new Map<number, { write(text: string): void }>();
let lastClient = HOST_CLIENT;
let programs: ToolPrograms | undefined;

const server = createServer((socket) => {
  const client = ++lastClient;
  clients.set(client, socket);
  socket.setEncoding('utf8');
  socket.on('data', (received: string) => {
    for (const text of chunksOf(received)) post({ client, text });
  });
  socket.on('error', () => {});
  socket.on('close', () => {
    clients.delete(client);
    post({ client });
  });
});

/** Brings the extension the tools file that `errand connect --tools` named, and starts its programs. */
async function provideNamedTools(): Promise<void> {
  const [{ ToolPrograms }, { connect }] = await Promise.all([
    import('./tool-programs.ts'),
    import('../../shared/rpc.ts'),
  ]);
  programs = new ToolPrograms(readFileSync(NAMED_TOOLS_FILE, 'utf8'));
  const api = connect<ClientApi, object>(
    {
      post(message) {
        for (const text of chunksOf(jsonLine(message))) post({ client: HOST_CLIENT, text });
      },
      onMessage: (listener) => clients.set(HOST_CLIENT, { write: jsonReader(listener) }),
      onClose() {},
    },
    { ...programs.listener, onEvent() {}, onToolsChanged() {} },
  );
  await programs.provideTo(api);
}

/** Of two everyday browsers, the first serves `--attach`, and the second takes over when it closes. */
async function listen(): Promise<void> {
  // A browser that a command started passes this on from its own environment.
  const profile = process.env.ERRAND_LAUNCHED_PROFILE;
  const path = socketOf('host', profile);
  for (let holder = await claim(server, path); holder; holder = await claim(server, path)) await closed(holder);
  post({ attached: profile === undefined });
  // A file that has gone bad must not take the bridge down. The browser logs what the host writes to stderr.
  if (profile === undefined && existsSync(NAMED_TOOLS_FILE)) await provideNamedTools().catch(console.error);
}

void listen();
for await (const { client, text = '' } of messagesFromExtension()) clients.get(client)?.write(text);
server.close();
await programs?.close();
process.exit();
