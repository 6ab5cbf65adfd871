// The sandboxed page. It has no extension API, no origin and no network, and its workers inherit that.
const workers = new Map<number, Worker>();
let workerUrl: string | undefined;

addEventListener('message', ({ source, data, ports }: MessageEvent<{ id: number; script?: string }>) => {
  if (source !== parent) return;
  if (data.script) {
    workerUrl ??= URL.createObjectURL(new Blob([data.script], { type: 'text/javascript' }));
    const worker = new Worker(workerUrl);
    worker.postMessage(null, [...ports]);
    workers.set(data.id, worker);
  } else {
    workers.get(data.id)?.terminate();
    workers.delete(data.id);
  }
});

export {};
