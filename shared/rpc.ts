import { type BirpcReturn, createBirpc } from 'birpc';
import { z } from 'zod';
import { kindOf, messageOf, ValidationError } from './errors.ts';

/** One end of a connection that carries JSON. */
export interface Channel {
  post(message: unknown): void;
  onMessage(listener: (message: unknown) => void): void;
  onClose(listener: () => void): void;
}

export function portChannel(port: chrome.runtime.Port): Channel {
  return {
    post: (message) => port.postMessage(message),
    onMessage: (listener) => port.onMessage.addListener(listener),
    onClose: (listener) => port.onDisconnect.addListener(listener),
  };
}

type Requests = Record<string, z.ZodType>;

/** The methods as their caller sees them. */
export type Api<In extends Requests, Out extends Record<keyof In, unknown>> = {
  [Name in keyof In]: (request: z.input<In[Name]>) => Promise<Out[Name]>;
};

export type Handlers<In extends Requests, Out extends Record<keyof In, unknown>> = {
  [Name in keyof In]: (request: z.output<In[Name]>) => Out[Name] | Promise<Out[Name]>;
};

export function parse<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(({ path, message }) => `${z.core.toDotPath(path)}: ${message}`);
  throw new ValidationError(problems.map((problem) => problem.replace(/^: /, '')).join('; '));
}

/** Puts each request's schema in front of its handler. */
export function validated<In extends Requests, Out extends Record<keyof In, unknown>>(
  requests: In,
  handlers: Handlers<In, Out>,
): Api<In, Out> {
  const methods = Object.entries(requests).map(([name, schema]) => [
    name,
    async (request: unknown) => handlers[name]?.(parse(schema, request ?? undefined) as never),
  ]);
  return Object.fromEntries(methods);
}

/** Calls fail with `lost` once the channel closes. They have no timeout, as many wait for a person. */
export function connect<Remote extends object, Local extends object>(
  channel: Channel,
  local: Local,
  lost = 'The connection was closed.',
): BirpcReturn<Remote, Local> {
  const rpc = createBirpc<Remote, Local>(local, {
    timeout: -1,
    post: (message) => (rpc.$closed ? undefined : channel.post(message)),
    on: (listener) => channel.onMessage(listener),
    // JSON drops an error's name and message.
    serialize: ({ e, ...message }) =>
      e ? { ...message, e: { name: e.name, message: messageOf(e), kind: kindOf(e) } } : message,
    deserialize: ({ e, ...message }) => (e ? { ...message, e: Object.assign(new Error(), e) } : message),
  });
  channel.onClose(() => rpc.$close(new Error(lost)));
  return rpc;
}
