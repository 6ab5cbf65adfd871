// Chrome has no call that says which element holds a frame, so each frame posts a token to its parent.
import { descendants, isFrame } from './dom.ts';
import { refOf } from './see/refs.ts';
import { nextEvent } from './settle/waiting.ts';

const POST_TIMEOUT_MS = 250;
const senders = new Map<string, MessageEventSource | null>();
const arrivals = new EventTarget();

export function noteFrameToken(event: MessageEvent): void {
  if (typeof event.data !== 'string' || !event.data.startsWith('errand:frame:')) return;
  event.stopImmediatePropagation();
  if (!senders.has(event.data)) senders.set(event.data, event.source);
  arrivals.dispatchEvent(new Event('token'));
}

export function allFrames(): Element[] {
  return descendants(document.documentElement).filter(isFrame).toArray();
}

export async function holdersOf(tokens: string[]): Promise<(number | null)[]> {
  const until = performance.now() + POST_TIMEOUT_MS;
  while (!tokens.every((token) => senders.has(token)) && performance.now() < until) {
    await nextEvent(arrivals, 'token', until - performance.now());
  }
  const frames = (tokens.length > 0 ? allFrames() : []) as HTMLIFrameElement[];
  return tokens.map((token) => {
    const sender = senders.get(token);
    senders.delete(token);
    const holder = sender && frames.find((frame) => frame.contentWindow === sender);
    return holder ? refOf(holder) : null;
  });
}

export function removeForeignFrames(): void {
  for (const frame of allFrames()) {
    if (frame.getAttribute('src')?.startsWith('chrome-extension:')) frame.remove();
  }
}
