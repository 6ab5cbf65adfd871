// Runs QuickJS, one job at a time, in a worker of the sandboxed page.
import variant from '@jitl/quickjs-wasmfile-release-sync';
import { newQuickJSWASMModuleFromVariant, newVariant, type QuickJSWASMModule } from 'quickjs-emscripten';
import type { FromGuest, ToGuest } from '../shared/sandbox.ts';
import { Guest } from './guest.ts';

const PAGES_PER_MB = 16;
const START_MB = 16;
/** Wasm memory never shrinks, so a worker that has grown past this is not kept. */
const KEPT_MB = 32;

let quickJs: QuickJSWASMModule;
let memory: WebAssembly.Memory;
let memoryMb: number;
let ranOutOfMemory = false;
let guest: Guest | undefined;

async function init(wasmBinary: ArrayBuffer): Promise<void> {
  // QuickJS's own memory limit misses most allocations. A maximum on the wasm memory does not.
  memory = new WebAssembly.Memory({ initial: START_MB * PAGES_PER_MB, maximum: memoryMb * PAGES_PER_MB });
  const grow = memory.grow.bind(memory);
  memory.grow = (pages) => {
    ranOutOfMemory = true;
    const before = grow(pages);
    ranOutOfMemory = false;
    return before;
  };
  quickJs = await newQuickJSWASMModuleFromVariant(
    newVariant(variant, { wasmBinary, wasmLocation: 'quickjs.wasm', wasmMemory: memory }),
  );
}

/** Running out shows as many different errors, and as a crash of the wasm itself. */
function failure({ fault, message }: Omit<Extract<FromGuest, { type: 'failed' }>, 'type'>): FromGuest {
  if (ranOutOfMemory || /out of memory|string too long/.test(message)) {
    return { type: 'failed', fault: 'memory', message: `It needs more than ${memoryMb} MB of memory.` };
  }
  if (/stack overflow|call stack size/.test(message))
    return { type: 'failed', fault: 'stack', message: 'It recurses too deeply.' };
  return { type: 'failed', fault, message };
}

function advance(step: () => ReturnType<Guest['start']>): FromGuest {
  try {
    const ending = step();
    if (!ending) return { type: 'waiting' };
    if ('fault' in ending) return failure(ending);
    return {
      type: 'done',
      json: ending.json,
      reusable: !ranOutOfMemory && memory.buffer.byteLength <= KEPT_MB * 2 ** 20,
    };
  } catch (error) {
    return failure({ fault: 'script', message: String(error) });
  }
}

addEventListener('message', ({ ports: [port] }) => {
  if (!port) return;
  const post = (message: FromGuest): void => port.postMessage(message);
  port.onmessage = async ({ data }: MessageEvent<ToGuest>) => {
    if (data.type === 'init') {
      memoryMb = data.memoryMb;
      await init(data.wasm);
      return post({ type: 'ready' });
    }
    const message = advance(() => {
      if (data.type === 'reply') return guest?.reply(data.id, data.reply);
      guest = new Guest(quickJs, data.job, post);
      return guest.start();
    });
    post(message);
    if (message.type === 'done') guest?.dispose();
  };
});
