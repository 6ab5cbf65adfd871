import { type ChildProcess, spawn } from 'node:child_process';
import type { Readable, Writable } from 'node:stream';
import type { ProtocolMapping } from 'devtools-protocol/types/protocol-mapping.js';
import { jsonReader } from '../../shared/json-lines.ts';

const CLOSE_MS = 4000;
const COSTLY_FEATURES = [
  // It holds a page's work back until the next frame, so that a person sees their click sooner.
  'DeferRendererTasksAfterInput',
  // With either, each page load builds a new frame and compositor. Going back loads the page again without them.
  'BackForwardCache',
  'RenderDocument',
];
const HEADLESS = [
  '--headless',
  '--disable-background-networking',
  '--disable-component-update',
  // A bar, such as the warning about --no-sandbox, would take its height from the viewport.
  '--disable-infobars',
  `--disable-features=${COSTLY_FEATURES}`,
];

type Commands = ProtocolMapping.Commands;

export interface LaunchOptions {
  executable: string;
  profile: string;
  headless: boolean;
  args: string[];
  env?: NodeJS.ProcessEnv;
}

interface Reply {
  id?: number;
  result?: never;
  error?: { message: string };
}

/** A browser driven over a pipe, with no port open. It exits by itself when this process does. */
export class PipedBrowser {
  readonly exited: Promise<void>;
  readonly #process: ChildProcess;
  readonly #waiting = new Map<number | undefined, (reply: Reply) => void>();
  #lastId = 0;
  #lastWords = '';

  constructor({ executable, profile, headless, args, env }: LaunchOptions) {
    const flags = [
      `--user-data-dir=${profile}`,
      '--remote-debugging-pipe',
      '--enable-unsafe-extension-debugging',
      '--no-first-run',
      '--no-default-browser-check',
      '--hide-crash-restore-bubble',
      ...(headless ? HEADLESS : []),
      // Chromium refuses to run as root with its sandbox on.
      ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
    ];
    this.#process = spawn(executable, [...flags, ...args], {
      stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'pipe'],
      // Its own process group, so that its helpers can be ended with it.
      detached: process.platform !== 'win32',
      env: { ...process.env, ...env },
    });
    const [, , stderr, input, output] = this.#process.stdio as [unknown, unknown, Readable, Writable, Readable];
    stderr.setEncoding('utf8').on('data', (text: string) => {
      // A fatal error is followed by a stack trace, which tells a user nothing.
      const lines = [this.#lastWords, ...text.split('\n')].filter((line) => line.trim());
      this.#lastWords = lines.find((line) => line.includes(':FATAL:')) ?? lines.at(-1) ?? '';
    });
    for (const pipe of [input, output]) pipe.on('error', () => {});
    output.setEncoding('utf8').on(
      'data',
      jsonReader<Reply>((reply) => this.#waiting.get(reply.id)?.(reply), '\0'),
    );
    this.exited = new Promise((resolve) => {
      this.#process.once('exit', () => resolve());
      this.#process.once('error', ({ message }) => {
        this.#lastWords = message;
        resolve();
      });
    });
    void this.exited.then(() => this.#kill());
  }

  send<Method extends keyof Commands>(
    method: Method,
    params?: Commands[Method]['paramsType'][0],
    sessionId?: string,
  ): Promise<Commands[Method]['returnType']> {
    const id = ++this.#lastId;
    (this.#process.stdio[3] as Writable).write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
    return new Promise((resolve, reject) => {
      this.#waiting.set(id, ({ result, error }) => {
        this.#waiting.delete(id);
        if (error) reject(new Error(`${method}: ${error.message}`));
        else resolve(result);
      });
      void this.exited.then(() => reject(new Error(`The browser exited. ${this.#lastWords}`.trim())));
    });
  }

  async firstPage(): Promise<string> {
    const { targetInfos } = await this.send('Target.getTargets');
    const page = targetInfos.find(({ type }) => type === 'page');
    return (page ?? (await this.send('Target.createTarget', { url: 'about:blank' }))).targetId;
  }

  /** Lets it save the profile, and kills it if that takes too long. */
  async close(): Promise<void> {
    this.send('Browser.close').catch(() => {});
    const timer = setTimeout(() => this.#kill(), CLOSE_MS);
    await this.exited;
    clearTimeout(timer);
  }

  #kill(): void {
    try {
      const { pid } = this.#process;
      if (pid) process.kill(process.platform === 'win32' ? pid : -pid, 'SIGKILL');
    } catch {
      // All of it has exited already.
    }
  }
}
