import type { Protocol } from 'devtools-protocol';
import { handoverPeriods } from '../../storage/handovers.ts';
import type { BrowserConnection } from '../connection.ts';
import { ignoring } from '../errors.ts';

export const MOST_MESSAGES = 1000;
const LONGEST_MESSAGE = 1500;
const AS_JSON = `function () { return JSON.stringify(this).slice(0, ${LONGEST_MESSAGE}); }`;

export interface Message {
  level: string;
  at: number;
  /** The document that it came from, or the address that it is about. */
  address: string;
  parts: (string | Protocol.Runtime.RemoteObject)[];
  source?: string;
  sessionId?: string;
}

/**
 * The console of a tab's current page. Pages can detect the Runtime domain, so it is enabled only when the log is
 * first read; the browser then replays what it has kept since the page loaded.
 */
export class ConsoleLog {
  #messages: Message[] = [];
  readonly #origins = new Map<string, string>();

  constructor(private readonly connection: BrowserConnection) {
    const originOf = (contextId?: number, sessionId?: string): string =>
      this.#origins.get(`${sessionId} ${contextId}`) ?? '';
    const sourceOf = (place?: { url?: string; lineNumber?: number }): string | undefined =>
      place?.url && `${place.url}${place.lineNumber === undefined ? '' : `:${place.lineNumber + 1}`}`;
    const clear = (): void => {
      this.#messages = [];
    };
    connection.on('Runtime.executionContextCreated', ({ context }, sessionId) => {
      this.#origins.set(`${sessionId} ${context.id}`, context.origin);
    });
    connection.on(
      'Runtime.consoleAPICalled',
      ({ type, args, executionContextId, timestamp, stackTrace }, sessionId) => {
        const address = originOf(executionContextId, sessionId);
        this.#add({
          level: type,
          at: timestamp,
          address,
          parts: args,
          source: sourceOf(stackTrace?.callFrames[0]),
          sessionId,
        });
      },
    );
    connection.on('Runtime.exceptionThrown', ({ exceptionDetails: details, timestamp }, sessionId) => {
      const [address, parts] = [
        originOf(details.executionContextId, sessionId),
        [details.text, details.exception ?? ''],
      ];
      this.#add({ level: 'error', at: timestamp, address, parts, source: sourceOf(details), sessionId });
    });
    connection.on('Log.entryAdded', ({ entry }) => {
      this.#add({
        level: entry.level,
        at: entry.timestamp,
        address: entry.url ?? '',
        parts: [entry.text],
        source: sourceOf(entry),
      });
    });
    connection.on('Page.frameNavigated', ({ frame }) => frame.parentId ?? clear());
    connection.on('Inspector.detached', clear);
  }

  /** What was written during a handover is known by its time, as the browser may replay it long after. */
  async read(): Promise<{ messages: Message[]; withheld: number }> {
    const [periods] = await Promise.all([
      handoverPeriods(),
      this.connection.keep('Runtime.enable', undefined, true),
      this.connection.keep('Log.enable', undefined, true),
    ]);
    const messages = this.#messages.filter(({ at }) => !periods.some(({ from, to }) => from <= at && at <= to));
    return { messages: messages.sort((a, b) => a.at - b.at), withheld: this.#messages.length - messages.length };
  }

  async textOf({ parts, sessionId }: Message): Promise<string> {
    const texts = await Promise.all(
      parts.map((part) => (typeof part === 'string' ? part : this.#describe(part, sessionId))),
    );
    const [format = '', ...rest] = texts;
    const first = format.replace(/%[sdifoOc]/g, (mark) => {
      const argument = rest.shift() ?? mark;
      return mark === '%c' ? '' : argument;
    });
    return [first, ...rest].join(' ').slice(0, LONGEST_MESSAGE);
  }

  async #describe(value: Protocol.Runtime.RemoteObject, sessionId?: string): Promise<string> {
    const { objectId, type, subtype = 'array', description } = value;
    if (!objectId || type !== 'object' || subtype !== 'array') return description ?? String(value.value);
    // Reading a log must not run the page's getters to any effect.
    const call = { objectId, functionDeclaration: AS_JSON, returnByValue: true, throwOnSideEffect: true, silent: true };
    const answer = await this.connection.send('Runtime.callFunctionOn', call, { sessionId }).catch(ignoring(Error));
    return answer?.result.value ?? description ?? '';
  }

  #add(message: Message): void {
    if (this.#messages.push(message) > MOST_MESSAGES) this.#messages.shift();
  }
}
