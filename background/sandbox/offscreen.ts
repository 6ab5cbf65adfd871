import { messageOf } from '../../shared/errors.ts';
import { OFFSCREEN_PORT, type OffscreenApi, type OffscreenHost } from '../../shared/offscreen-api.ts';
import { connect, portChannel } from '../../shared/rpc.ts';

/** What answers the calls of each running job. */
export const jobHosts = new Map<string, (name: string, json: string) => Promise<string>>();

let connection: Promise<{ api: OffscreenApi }> | undefined;

async function open(): Promise<{ api: OffscreenApi }> {
  if (!(await chrome.offscreen.hasDocument())) {
    const justification = 'Runs tool code in a sandboxed frame, and reads PDF files.';
    await chrome.offscreen.createDocument({ url: 'sandbox/offscreen.html', reasons: ['WORKERS'], justification });
  }
  const port = chrome.runtime.connect({ name: OFFSCREEN_PORT });
  port.onDisconnect.addListener(() => {
    connection = undefined;
  });
  const host: OffscreenHost = {
    async hostCall(jobId, name, json) {
      try {
        return { json: (await jobHosts.get(jobId)?.(name, json)) ?? 'null' };
      } catch (error) {
        return { error: messageOf(error) };
      }
    },
  };
  return { api: connect<OffscreenApi, OffscreenHost>(portChannel(port), host, "Errand's sandbox crashed. Try again.") };
}

/** Opens the offscreen document on first use. */
export async function offscreen(): Promise<OffscreenApi> {
  connection ??= open().catch((error: unknown) => {
    connection = undefined;
    throw error;
  });
  return (await connection).api;
}
