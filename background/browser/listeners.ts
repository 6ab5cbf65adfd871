import { type Listening, SIGNALS } from '../../shared/page-protocol.ts';
import type { BrowserConnection } from './connection.ts';
import { ignoring } from './errors.ts';

const KINDS: Record<string, Listening | undefined> = {
  click: 'click',
  dblclick: 'click',
  mousedown: 'click',
  mouseup: 'click',
  pointerdown: 'click',
  pointerup: 'click',
  keydown: 'keys',
  keypress: 'keys',
  keyup: 'keys',
  beforeinput: 'beforeinput',
  change: 'change',
};
/** Each takes about 0.1 ms. Any that are left are pointed out at the next look. */
const MOST_AT_ONCE = 1500;
const TIMEOUT_MS = 1000;
const objectGroup = 'errand-listeners';

/** Runs in the page. Returns whether a content script took note. */
function announce(this: Node, type: string, kinds: string[]): boolean {
  const send = (node: Node, detail: string): boolean =>
    !node.dispatchEvent(new CustomEvent(type, { detail, composed: true, cancelable: true }));
  const hosts: Node[] = [];
  for (
    let root = this.getRootNode();
    'host' in root && root.nodeType === 11;
    root = (root.host as Node).getRootNode()
  ) {
    hosts.unshift(root.host as Node);
  }
  for (const host of hosts) send(host, 'host');
  return this.nodeType !== 1 || kinds.map((kind) => send(this, kind)).every(Boolean);
}

/** Tells content scripts which elements have listeners, which only the debugger can see. */
export class ListenerScout {
  /** By session and node: whether a content script heard of the listener. */
  readonly #announced = new Map<string, boolean>();
  /** By session: the handle of its document, which lasts as long as that does. */
  readonly #documents = new Map<string | undefined, string>();
  #audience = 0;

  constructor(private readonly connection: BrowserConnection) {
    connection.on('Page.frameNavigated', ({ frame }) => {
      this.#documents.clear();
      if (!frame.parentId) this.#announced.clear();
    });
    connection.on('Inspector.detached', () => this.#documents.clear());
  }

  /**
   * `audience` counts the content scripts; what went unheard is told again only when there are more.
   * The evidence is a bonus, so a process that fails to give it is passed over.
   */
  async scout(sessions: (string | undefined)[], audience: number): Promise<void> {
    if (audience !== this.#audience)
      for (const [key, wasHeard] of this.#announced) if (!wasHeard) this.#announced.delete(key);
    this.#audience = audience;
    await Promise.all(sessions.map((session) => this.#scout(session).catch(ignoring(Error))));
  }

  async #scout(sessionId?: string): Promise<void> {
    const { connection } = this;
    const options = { sessionId, timeoutMs: TIMEOUT_MS };
    const objectId =
      this.#documents.get(sessionId) ??
      (await connection.send('Runtime.evaluate', { expression: 'document' }, options)).result.objectId ??
      '';
    const everywhere = { objectId, depth: -1, pierce: true };
    // A handle that fails is not kept.
    this.#documents.delete(sessionId);
    const { listeners } = await connection.send('DOMDebugger.getEventListeners', everywhere, options);
    this.#documents.set(sessionId, objectId);
    const keyOf = (node: number | undefined, type: string): string => `${sessionId} ${node} ${KINDS[type]}`;
    const fresh = listeners.filter(
      ({ type, backendNodeId }) => KINDS[type] && !this.#announced.has(keyOf(backendNodeId, type)),
    );
    if (fresh.length === 0) return;
    const byNode = [...Map.groupBy(fresh, ({ backendNodeId }) => backendNodeId)].slice(0, MOST_AT_ONCE);
    const announcements = byNode.map(async ([backendNodeId, own]) => {
      const { object } = await connection.send('DOM.resolveNode', { backendNodeId, objectGroup }, options);
      const values = [SIGNALS.listens, [...new Set(own.map(({ type }) => KINDS[type]))]];
      const call = {
        objectId: object.objectId,
        functionDeclaration: `${announce}`,
        arguments: values.map((value) => ({ value })),
      };
      const { result: noted } = await connection.send('Runtime.callFunctionOn', call, options);
      for (const { type } of own) this.#announced.set(keyOf(backendNodeId, type), noted.value === true);
    });
    await Promise.allSettled(announcements);
    connection.send('Runtime.releaseObjectGroup', { objectGroup }, options).catch(ignoring(Error));
  }
}
