import {
  type QuickJSContext,
  type QuickJSDeferredPromise,
  type QuickJSHandle,
  type QuickJSWASMModule,
  Scope,
} from 'quickjs-emscripten';
import type { FromGuest, HostReply, Job, SandboxFault } from '../shared/sandbox.ts';
import { PRELUDE } from './prelude.ts';

type Ending = { json: string } | { fault: SandboxFault; message: string };

/** Each one holds a tab or a connection on the host's side. */
const MAX_OPEN_CALLS = 1000;

/** One job in a QuickJS runtime of its own. */
export class Guest {
  readonly #scope = new Scope();
  readonly #context: QuickJSContext;
  readonly #calls = new Map<number, QuickJSDeferredPromise>();
  #nextCall = 0;
  #logRoom: number;
  #result?: QuickJSHandle;

  constructor(
    quickJs: QuickJSWASMModule,
    private readonly job: Job,
    private readonly post: (message: FromGuest) => void,
  ) {
    const runtime = this.#scope.manage(quickJs.newRuntime({ maxStackSizeBytes: job.limits.stackKb * 1024 }));
    this.#context = this.#scope.manage(runtime.newContext());
    this.#logRoom = job.limits.logKb * 1024;
  }

  /** This and `reply` return how the job ended, or nothing while it waits for the host. */
  start(): Ending | undefined {
    const context = this.#context;
    const keep = (handle: QuickJSHandle): QuickJSHandle => this.#scope.manage(handle);
    const call = (fn: QuickJSHandle, ...args: QuickJSHandle[]): QuickJSHandle =>
      keep(context.callFunction(fn, context.undefined, ...args.map(keep)).unwrap());
    const { code, inputJson, tools, limits } = this.job;
    const invoke = call(
      keep(context.evalCode(PRELUDE).unwrap()),
      context.newFunction('callHost', (name, json) => this.#callHost(context.getString(name), context.getString(json))),
      context.newFunction('log', (text) => this.#log(context.getString(text))),
      context.newString(JSON.stringify({ tools, apis: limits.allowedAPIs })),
    );
    const defined = context.evalCode(`${code}\n;typeof run === 'function' ? run : undefined`, 'tool.js', {
      type: 'global',
    });
    if (defined.error) return this.#failure(defined.error);
    this.#result = call(invoke, defined.value, context.newString(inputJson));
    return this.#advance();
  }

  reply(id: number, reply: HostReply): Ending | undefined {
    const call = this.#calls.get(id);
    this.#calls.delete(id);
    if ('json' in reply) this.#context.newString(reply.json).consume((json) => call?.resolve(json));
    else this.#context.newError(reply.error).consume((error) => call?.reject(error));
    return this.#advance();
  }

  dispose(): void {
    this.#scope.dispose();
  }

  /** A call that the code did not await is still waited for, so that nothing acts after the job has ended. */
  #advance(): Ending | undefined {
    const { error } = this.#context.runtime.executePendingJobs();
    if (error) return this.#failure(error);
    if (!this.#result) return undefined;
    const state = this.#context.getPromiseState(this.#result);
    if (state.type === 'rejected') return this.#failure(state.error);
    if (state.type === 'pending') {
      return this.#calls.size > 0
        ? undefined
        : { fault: 'stalled', message: 'It waits for a promise that can never settle.' };
    }
    const json = state.value.consume((value) => this.#context.getString(value));
    if (this.#calls.size > 0) return undefined;
    const { outputKb } = this.job.limits;
    return json.length > outputKb * 1024
      ? { fault: 'output', message: `Its result is over ${outputKb} KB.` }
      : { json };
  }

  #failure(handle: QuickJSHandle): Ending {
    const thrown: unknown = this.#context.dump(handle);
    const { name, message, stack } = Object(thrown) as Partial<Error>;
    const line = /tool\.js:(\d+)/.exec(String(stack))?.[1];
    const text = message ? `${name}: ${message}${line ? ` (line ${line})` : ''}` : `It threw ${JSON.stringify(thrown)}`;
    return { fault: 'script', message: text.slice(0, 2000) };
  }

  #callHost(name: string, json: string): QuickJSHandle {
    if (this.#calls.size >= MAX_OPEN_CALLS) throw new Error(`More than ${MAX_OPEN_CALLS} calls are open at once.`);
    if (json.length > this.job.limits.outputKb * 1024) throw new Error(`The arguments of ${name} are too large.`);
    const id = this.#nextCall++;
    const promise = this.#context.newPromise();
    this.#calls.set(id, promise);
    this.post({ type: 'call', id, name, json });
    return promise.handle;
  }

  #log(text: string): void {
    if (this.#logRoom <= 0) return;
    this.post({
      type: 'log',
      text: text.length < this.#logRoom ? text : `${text.slice(0, this.#logRoom)}… (log limit)`,
    });
    this.#logRoom -= text.length + 1;
  }
}
