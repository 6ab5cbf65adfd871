// Owns one profile's browser for as long as any command is connected to it, so the first to end
// neither waits for the others nor takes their browser away. A command that is killed leaves like any other.
import { createServer, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../shared/errors.ts';
import { jsonLine, jsonReader } from '../../shared/json-lines.ts';
import { registerHost } from '../bridge/register-host.ts';
import { claim } from '../bridge/sockets.ts';
import { enterDeveloperMode, loadExtension, wakeWorker } from './extension.ts';
import { PipedBrowser } from './launch.ts';
import type { LeaseReply, LeaseRequest } from './lease.ts';
import { assertProfileFree } from './profile-lock.ts';

const FIRST_COMMAND_MS = 10_000;
const START_MS = 30_000;
const BLANK = 'about:blank';

const leases = new Set<Socket>();
let browser: PipedBrowser | undefined;
let started: Promise<LeaseReply> | undefined;
let isClosing = false;

async function resize(launched: PipedBrowser, viewport: NonNullable<LeaseRequest['viewport']>): Promise<void> {
  const { windowId } = await launched.send('Browser.getWindowForTarget', { targetId: await launched.firstPage() });
  await launched.send('Browser.setContentsSize', { windowId, ...viewport });
}

function sizeFlags({ viewport, headless }: LeaseRequest): string[] {
  if (!viewport) return [];
  // The debugging banner would take 56 px from the viewport.
  const noBanner = '--silent-debugger-extension-api';
  // A page that fills the screen leaves no tab strip to draw for nobody, which takes a tenth of a batch's time.
  return headless
    ? [noBanner, `--screen-info={${viewport.width}x${viewport.height}}`, '--start-fullscreen']
    : [noBanner];
}

/** A page on the browser's own command line may never load, if the extension comes while it is on its way. */
async function openInPlaceOfBlank(launched: PipedBrowser, url: string): Promise<void> {
  const { targetInfos } = await launched.send('Target.getTargets');
  const blank = targetInfos.find((target) => target.type === 'page' && [BLANK, ''].includes(target.url));
  await launched.send('Target.createTarget', { url });
  if (blank) await launched.send('Target.closeTarget', { targetId: blank.targetId });
}

async function start(request: LeaseRequest): Promise<LeaseReply> {
  const { profile, headless, viewport, url } = request;
  await assertProfileFree(profile);
  // Brave on macOS looks for hosts in Chrome's own directory, whatever its profile.
  registerHost(process.platform === 'darwin' && /brave/i.test(request.executable) ? undefined : profile);
  const args = [...sizeFlags(request), ...request.args, BLANK];
  browser = new PipedBrowser({ ...request, args, env: { ERRAND_LAUNCHED_PROFILE: profile } });
  const ready = Promise.all([loadExtension(browser, profile), viewport && !headless && resize(browser, viewport)]);
  const late = sleep(START_MS).then(() => Promise.reject(new Error('It did not answer in time.')));
  await Promise.race([ready, late]).catch((error: unknown) => {
    throw new Error(`${request.executable} did not start with Errand: ${messageOf(error)}`);
  });
  if (url) await openInPlaceOfBlank(browser, url);
  // A policy may forbid it, and only the panel's Restart needs it.
  if (!headless) await enterDeveloperMode(browser).catch(() => {});
  void browser.exited.then(exit);
  return { headless };
}

async function admit(request: LeaseRequest): Promise<LeaseReply> {
  if (!started) {
    started = start(request);
    return started;
  }
  const reply = await started;
  if (request.url) await browser?.send('Target.createTarget', { url: request.url });
  if (browser) wakeWorker(browser).catch(() => {});
  return reply;
}

async function exit(): Promise<void> {
  isClosing = true;
  await browser?.close();
  server.close();
  process.exit();
}

function leave(socket: Socket): void {
  if (!leases.delete(socket)) return;
  // The last command's socket closes only with this process, which tells it that the browser is gone.
  if (leases.size === 0) void exit();
  else socket.destroy();
}

const server = createServer({ allowHalfOpen: true }, (socket) => {
  const onRequest = async (request: LeaseRequest): Promise<void> => {
    // A command that comes too late gets no reply, and starts another keeper once this one has gone.
    if (isClosing) return;
    leases.add(socket);
    const reply = await admit(request).catch(({ name, message }: Error) => ({ error: { name, message } }));
    socket.write(jsonLine(reply));
  };
  socket.setEncoding('utf8').on('data', jsonReader(onRequest));
  for (const event of ['end', 'error']) socket.on(event, () => leave(socket));
});

process.once('SIGTERM', exit);
if (await claim(server, String(process.argv[2]))) process.exit();
setTimeout(() => leases.size === 0 && exit(), FIRST_COMMAND_MS);
