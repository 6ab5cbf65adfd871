import { jsonLine, jsonReader } from '../../shared/json-lines.ts';
import { chunksOf, type Greeting, HOST_CLIENT, HOST_NAME, type Relayed } from '../../shared/native-messages.ts';
import { PANEL_PORT } from '../../shared/panel-keys.ts';
import type { Channel } from '../../shared/rpc.ts';

interface Client {
  read?(text: string): void;
  closeListeners: (() => void)[];
}

/** Keeps a port to the native host, if one is registered, and makes a channel of each client behind it. */
export class NativeHost {
  #port?: chrome.runtime.Port;

  constructor(private readonly serve: (channel: Channel, attached: boolean, isHost: boolean) => void) {}

  /** Opening the panel tries again, since `errand connect` may have been run meanwhile. */
  keepConnected(): void {
    this.#connect();
    chrome.runtime.onStartup.addListener(() => this.#connect());
    chrome.runtime.onConnect.addListener(({ name }) => name === PANEL_PORT && this.#connect());
  }

  #connect(): void {
    if (this.#port) return;
    const port = chrome.runtime.connectNative(HOST_NAME);
    this.#port = port;
    const clients = new Map<number, Client>();
    let greeting: Greeting | undefined;

    function drop(id: number): void {
      const client = clients.get(id);
      clients.delete(id);
      for (const listener of client?.closeListeners ?? []) listener();
    }

    const admit = (id: number): Client => {
      const client: Client = { closeListeners: [] };
      clients.set(id, client);
      const channel: Channel = {
        post(message) {
          for (const text of chunksOf(jsonLine(message))) port.postMessage({ client: id, text } satisfies Relayed);
        },
        onMessage(listener) {
          client.read = jsonReader(listener);
        },
        onClose: (listener) => client.closeListeners.push(listener),
      };
      this.serve(channel, greeting?.attached ?? true, id === HOST_CLIENT);
      return client;
    };

    port.onMessage.addListener((message: Greeting | Relayed) => {
      if ('attached' in message) greeting = message;
      else if (message.text === undefined) drop(message.client);
      else (clients.get(message.client) ?? admit(message.client)).read?.(message.text);
    });
    port.onDisconnect.addListener(() => {
      // Having no host is normal: the user has not run `errand connect`.
      void chrome.runtime.lastError;
      this.#port = undefined;
      for (const id of clients.keys()) drop(id);
      if (greeting) this.#connect();
    });
  }
}
