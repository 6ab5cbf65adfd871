import wasmUrl from '@jitl/quickjs-wasmfile-release-sync/wasm?url';
import { abortable } from '../shared/abort.ts';
import { FromGuest, type ToGuest } from '../shared/sandbox.ts';

/** So many stay warm. Each running job has a worker to itself, so that none can hold up another. */
const IDLE_WORKERS = 2;
const START_TIMEOUT_MS = 10_000;

export interface PooledWorker {
  memoryMb: number;
  post(message: ToGuest): void;
  listen(listener: (message: FromGuest) => void): void;
  /** The only way to stop a slow built-in, which never looks at QuickJS's interrupt handler. */
  terminate(): void;
}

function openFrame(): Promise<Window> {
  const frame = Object.assign(document.createElement('iframe'), { src: '/sandbox/frame.html' });
  document.body.append(frame);
  return new Promise((resolve) => frame.addEventListener('load', () => resolve(frame.contentWindow as Window)));
}

const idle: PooledWorker[] = [];
let parts: Promise<[Window, string, ArrayBuffer]> | undefined;
let nextId = 0;

async function spawn(memoryMb: number): Promise<PooledWorker> {
  // The sandboxed page can fetch nothing, so its worker's script and wasm are handed in.
  parts ??= Promise.all([
    openFrame(),
    fetch('/sandbox/worker.js').then((response) => response.text()),
    fetch(wasmUrl).then((response) => response.arrayBuffer()),
  ]);
  const [frame, script, wasm] = await parts;
  const id = nextId++;
  const { port1: port, port2 } = new MessageChannel();
  frame.postMessage({ id, script }, '*', [port2]);
  const worker: PooledWorker = {
    memoryMb,
    post: (message) => port.postMessage(message),
    listen(listener) {
      port.onmessage = ({ data }) => listener(FromGuest.parse(data));
    },
    terminate() {
      port.close();
      frame.postMessage({ id }, '*');
    },
  };
  worker.post({ type: 'init', wasm, memoryMb });
  await abortable(new Promise((ready) => worker.listen(ready)), AbortSignal.timeout(START_TIMEOUT_MS)).catch(() => {
    worker.terminate();
    throw new Error('The sandbox did not start. Reload Errand in chrome://extensions.');
  });
  return worker;
}

export async function takeWorker(memoryMb: number): Promise<PooledWorker> {
  const index = idle.findIndex((worker) => worker.memoryMb === memoryMb);
  return (index < 0 ? undefined : idle.splice(index, 1)[0]) ?? spawn(memoryMb);
}

export function returnWorker(worker: PooledWorker): void {
  idle.push(worker);
  if (idle.length > IDLE_WORKERS) idle.shift()?.terminate();
}
