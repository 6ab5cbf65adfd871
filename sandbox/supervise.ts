import type { HostReply, Job, JobResult, SandboxFault, ToGuest } from '../shared/sandbox.ts';
import { returnWorker, takeWorker } from './pool.ts';

/** Runs a job under a clock that ticks only while the guest has a message to work on. */
export async function supervise(
  job: Job,
  callHost: (name: string, json: string) => Promise<HostReply>,
  signal: AbortSignal,
): Promise<JobResult> {
  const worker = await takeWorker(job.limits.memoryMb);
  const { promise, resolve } = Promise.withResolvers<JobResult>();
  const logs: string[] = [];
  let isOver = false;
  let unanswered = 0;
  let spentMs = 0;
  let busySince = 0;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function stopClock(): void {
    clearTimeout(timer);
    if (unanswered > 0) spentMs += performance.now() - busySince;
  }

  function end(ending: { json: string } | { fault: SandboxFault; message: string }, reusable = false): void {
    if (isOver) return;
    isOver = true;
    stopClock();
    if (reusable) returnWorker(worker);
    else worker.terminate();
    resolve({ ...ending, logs, ms: spentMs });
  }

  function send(message: ToGuest): void {
    if (isOver) return;
    if (unanswered++ === 0) {
      const { timeoutMs } = job.limits;
      busySince = performance.now();
      timer = setTimeout(
        () => end({ fault: 'timeout', message: `It ran for more than ${timeoutMs} ms.` }),
        timeoutMs - spentMs,
      );
    }
    worker.post(message);
  }

  worker.listen(async (message) => {
    if (message.type === 'log') logs.push(message.text);
    if (message.type === 'done') end({ json: message.json }, message.reusable);
    if (message.type === 'failed') end({ fault: message.fault, message: message.message });
    if (message.type === 'call')
      send({ type: 'reply', id: message.id, reply: await callHost(message.name, message.json) });
    if (message.type === 'waiting') {
      if (unanswered === 1) stopClock();
      unanswered--;
    }
  });
  const stop = (): void => end({ fault: 'stopped', message: 'It was stopped.' });
  signal.addEventListener('abort', stop);
  if (signal.aborted) stop();
  send({ type: 'run', job });
  return promise;
}
