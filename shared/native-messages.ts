// Each client writes lines of JSON to the native host, which relays them, in chunks, over the extension's one port.

export const HOST_NAME = 'dev.errand.bridge';

/** The host is a client too, for the tools file that the user named to it. Those on its socket count from 1. */
export const HOST_CLIENT = 0;

/** Chrome takes at most 1 MiB a message from a host, and JSON can spend six bytes on a character. */
const CHUNK_CHARACTERS = 128 * 1024;

/** Without `text`, it says that the client has left. */
export interface Relayed {
  client: number;
  text?: string;
}

/** The host's first message. A browser that the user started is `attached`; one that a command started is not. */
export interface Greeting {
  attached: boolean;
}

export function* chunksOf(text: string): Generator<string> {
  for (let start = 0, end = 0; start < text.length; start = end) {
    end = start + CHUNK_CHARACTERS;
    const wouldSplitCharacter = (text.codePointAt(end - 1) ?? 0) > 0xffff;
    if (wouldSplitCharacter) end--;
    yield text.slice(start, end);
  }
}
