import type { CallToolResult, Client, Transport } from '@modelcontextprotocol/client';
import { say } from '../../../shared/call-sentence.ts';
import { DeniedError, messageOf, UnknownOutcomeError } from '../../../shared/errors.ts';
import { MAX_TIMER_MS } from '../../../shared/limits.ts';
import { siteOf } from '../../../shared/sites.ts';
import { shortened } from '../../../shared/tokens.ts';
import type { McpServer } from '../../../shared/tools-file.ts';
import { hashOf } from '../../storage/workflows.ts';
import { concealCredentials, valuesOf } from '../endpoint.ts';
import { declaredBy } from '../json-schema.ts';
import { mapStrings } from '../map-strings.ts';
import type { CallContext, Tool, ToolOutput } from '../tool.ts';
import type { connector } from './connect.ts';
import { type Listed, storedMcpGrants, storedMcpListings } from './grants.ts';
import type { SessionPool } from './session-pool.ts';

/** A service worker has no `import()`. The bundler runs a required module at its first use, which spares each start. */
const sdk = (): typeof connector => (require('./connect.ts') as typeof import('./connect.ts')).connector;

const CALL_TIMEOUT_MS = 60_000;

export interface Offer extends Listed {
  hash: string;
  readOnly: boolean;
  isChanged: boolean;
}

function toOutput({ content, structuredContent, isError }: CallToolResult): ToolOutput {
  const texts = content.map((part) => {
    if (part.type === 'text') return part.text;
    if (part.type === 'resource' && 'text' in part.resource) return part.resource.text;
    return part.type === 'resource_link' ? `${part.name}: ${part.uri}` : `(${part.type})`;
  });
  const text = texts.join('\n') || JSON.stringify(structuredContent ?? null);
  if (isError) throw new Error(text);
  const picture = content.find((part) => part.type === 'image');
  return {
    text,
    data: structuredContent,
    image: picture && new Blob([Uint8Array.fromBase64(picture.data)], { type: picture.mimeType }),
  };
}

/** One MCP server: its tools, and calls to them over a pooled session. */
export class McpExecutor {
  /** A program has no site, so its name stands in for one. */
  readonly site: string;
  offers: Offer[] = [];
  error?: string;
  #mayShowSignIn = false;

  constructor(
    readonly name: string,
    readonly config: McpServer,
    private readonly pool: SessionPool,
    private readonly onChange: () => void,
    private readonly start?: () => Transport,
  ) {
    this.site = siteOf(config.url ?? '') ?? `${name} (MCP)`;
  }

  /** The pool calls this. Each new session lists the tools, so none is called under a description that has changed. */
  async connect(timeoutMs: number): Promise<Client> {
    let client: Client | undefined;
    try {
      const opened = await sdk().connectTo(this.config, {
        timeoutMs,
        mayShowSignIn: this.#mayShowSignIn,
        start: this.start,
      });
      client = opened;
      const relist = async (): Promise<void> =>
        this.#offer((await opened.listTools(undefined, { cacheMode: 'bypass', timeout: timeoutMs })).tools);
      opened.setNotificationHandler('notifications/tools/list_changed', relist);
      await relist();
      this.error = undefined;
      return opened;
    } catch (error) {
      client?.close().catch(() => {});
      this.error = `Could not connect to the MCP server "${this.name}": ${messageOf(error)}`;
      throw Object.assign(new Error(this.error), {
        name: Object(error).name === 'NeedsUserError' ? 'NeedsUserError' : 'Error',
      });
    }
  }

  async refresh(mayShowSignIn: boolean): Promise<void> {
    this.#mayShowSignIn = mayShowSignIn;
    this.pool.close(this);
    await this.pool
      .use(this, async () => {})
      .finally(() => {
        this.#mayShowSignIn = false;
      });
  }

  async offerStored(): Promise<void> {
    await this.#offer((await storedMcpListings.get())[this.config.url ?? ''] ?? []);
  }

  async mark({ name, hash }: Offer, readOnly: boolean): Promise<void> {
    await storedMcpGrants.update((all) => ({ ...all, [this.#keyOf(name)]: { hash, readOnly } }));
    await this.#offer(this.offers);
  }

  toolNameOf({ name }: Listed): string {
    return `${this.name}__${name}`.replace(/[^\w-]/g, '_');
  }

  get tools(): Tool[] {
    return this.offers.map((offer) => ({
      name: this.toolNameOf(offer),
      description: shortened(offer.description ?? offer.name, 500),
      ...declaredBy(offer.inputSchema),
      kind: 'mcp',
      effect: offer.readOnly ? 'read' : 'write',
      onDemand: true,
      dispatches: true,
      timeoutMs: this.config.timeoutMs ?? CALL_TIMEOUT_MS,
      handler: (args, context) => this.#call(offer, Object(args), context),
    }));
  }

  #keyOf(tool: string): string {
    return `${this.config.url ?? this.name} ${tool}`;
  }

  async #offer(listed: Listed[]): Promise<void> {
    const tools = listed.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));
    const hashes = await Promise.all(tools.map(hashOf));
    const grants = await storedMcpGrants.get();
    const unseen = tools.flatMap(({ name }, index) =>
      grants[this.#keyOf(name)] ? [] : [[this.#keyOf(name), { hash: hashes[index], readOnly: false }]],
    );
    if (unseen.length > 0) await storedMcpGrants.update((all) => ({ ...Object.fromEntries(unseen), ...all }));
    const offers = tools.map((tool, index) => {
      const hash = hashes[index] ?? '';
      const grant = grants[this.#keyOf(tool.name)];
      const isChanged = grant !== undefined && grant.hash !== hash;
      return {
        ...tool,
        hash,
        isChanged,
        readOnly: !isChanged && Boolean(grant?.readOnly || this.config.readOnly?.includes(tool.name)),
      };
    });
    if (JSON.stringify(offers) === JSON.stringify(this.offers)) return;
    this.offers = offers;
    this.onChange();
    const { url } = this.config;
    if (url) await storedMcpListings.update((all) => ({ ...all, [url]: tools }));
  }

  #call(offer: Offer, args: Record<string, unknown>, context: CallContext, mayReconnect = true): Promise<ToolOutput> {
    const { site } = this;
    const name = this.toolNameOf(offer);
    concealCredentials(this.config.headers, context);
    return this.pool
      .use(this, async (client) => {
        if (!this.offers.some(({ hash }) => hash === offer.hash)) {
          throw new DeniedError(
            `${name} has changed on its server, so it was not called. Read it again with load_tools.`,
          );
        }
        const commit = offer.readOnly
          ? undefined
          : { control: offer.hash, values: valuesOf(args), isUnreviewed: offer.isChanged };
        const text = Object.keys(args).length > 0 ? JSON.stringify(args) : undefined;
        if (mayReconnect)
          await context.dispatch({
            site,
            isEndpoint: true,
            access: commit ? 'act' : 'read',
            action: `Call ${name}`,
            shown: say('use', name),
            text,
            commit,
          });
        const call = { name: offer.name, arguments: mapStrings(args, (value) => context.reveal(value, site)) };
        // The door keeps the deadline.
        return client.callTool(call, { signal: context.signal, timeout: MAX_TIMER_MS }).catch((error: unknown) => {
          if (sdk().isRefusal(error) || context.signal.aborted) throw error;
          this.pool.close(this);
          const wasTurnedAway = sdk().wasTurnedAway(error);
          if (mayReconnect && (wasTurnedAway || offer.readOnly)) return undefined;
          throw new (wasTurnedAway ? Error : UnknownOutcomeError)(
            `The MCP server "${this.name}" did not answer: ${messageOf(error)}`,
          );
        });
      })
      .then((result) => (result ? toOutput(result) : this.#call(offer, args, context, false)));
  }
}
