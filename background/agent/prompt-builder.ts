import type { LanguageModelV4Prompt } from '@ai-sdk/provider';
import type { ChatOptions } from '../../shared/chat-options.ts';
import type { ToolListing } from '../../shared/client-api.ts';
import { MIN_CONTEXT_TOKENS } from '../../shared/settings.ts';
import { estimateTokens } from '../../shared/tokens.ts';
import { imagesIn } from '../models/images.ts';
import type { ModelRequest, ModelSession } from '../models/model-session.ts';
import { plainSchema } from '../models/plain-schema.ts';
import { budgetFor } from '../runs/budget.ts';
import { readBase64 } from '../storage/files.ts';
import type { Scope } from '../tools/tool.ts';
import type { ToolExecutionResult, ToolService } from '../tools/tool-service.ts';
import { compact, MAX_IMAGES } from './compact.ts';
import { standingInstructions } from './instructions.ts';
import { offeredTools } from './load-tools.ts';
import { BROWSER_CONTROL_PREAMBLE, blockInstructions, CHAT_PREAMBLE } from './preamble.ts';
import { renderHistory } from './render-history.ts';
import type { Transcript } from './transcript.ts';

/** A longer prompt costs more on every step than the old pages in it are worth. */
const LONGEST_PROMPT_TOKENS = 100_000;
const REPLY_SHARE = 1 / 7;
const LEAST_ROOM_TOKENS = 400;
const IMAGE_TOKENS = 1500;
/** The id and the wrapping of a call, of its result, or of a tool. */
const CALL_TOKENS = 30;

function sizeOf(messages: LanguageModelV4Prompt): number {
  const parts = messages.flatMap(({ content }) => (typeof content === 'string' ? [] : [...content]));
  return parts.reduce((tokens, part) => {
    if (part.type === 'file') return tokens + IMAGE_TOKENS;
    if (part.type === 'tool-call') return tokens + CALL_TOKENS + estimateTokens(JSON.stringify(part.input));
    if (part.type === 'tool-result' && 'value' in part.output)
      return tokens + CALL_TOKENS + estimateTokens(String(part.output.value));
    return tokens + 5 + ('text' in part ? estimateTokens(part.text) : 0);
  }, 0);
}

/** Builds each request so that it fits the model, and starts with the same bytes as the one before. */
export class PromptBuilder {
  /** Real tokens to each estimated one, as the server's counts show. */
  #density = 1;
  #window = LONGEST_PROMPT_TOKENS;
  #fixedTokens = 0;
  #lastEstimate = 0;
  #mustCompact = false;
  #images = new Map<unknown, string>();

  constructor(
    private readonly scope: Scope,
    private readonly transcript: Transcript,
    private readonly session: ModelSession,
    private readonly tools: ToolService,
    private readonly options: ChatOptions,
  ) {
    this.#updateBudget();
  }

  get offeredTools(): ToolListing[] {
    return this.options.enableBrowserControl ? offeredTools(this.tools, this.scope.run, this.transcript.entries) : [];
  }

  /** Errand's own first look: the controls for a model that may act, the text for one that may not. */
  async getActiveTabContent(): Promise<ToolExecutionResult | undefined> {
    const { includePageContext, enableBrowserControl } = this.options;
    if (!includePageContext || this.scope.run.tabs.current === undefined) return undefined;
    return this.scope.execute(enableBrowserControl ? 'take_snapshot' : 'read_page', {});
  }

  async build(): Promise<ModelRequest> {
    this.#updateBudget();
    const { toolCalls, vision } = this.session.abilities;
    const tools = toolCalls === 'native' ? this.offeredTools : [];
    const system = this.#system() + (await standingInstructions(this.scope.run));
    // The estimate overrates JSON, whose runs of punctuation are single tokens.
    const schemas = tools.map(({ name, description, parameters }) => [
      name,
      description,
      plainSchema(parameters, true),
    ]);
    this.#fixedTokens =
      estimateTokens(system) + Math.ceil(JSON.stringify(schemas).length / 4) + tools.length * (CALL_TOKENS / 2);
    const room = this.#room();

    const { resultTokens } = this.scope.run.budget;
    const reader = { key: this.session.key, nativeCalls: tools.length > 0, vision, resultTokens };
    let history = renderHistory(this.transcript.entries, reader);
    if (this.#mustCompact || sizeOf(history) > room || imagesIn(history).length > MAX_IMAGES) {
      this.#mustCompact = false;
      await this.transcript.append(compact(this.transcript.entries, room, resultTokens, vision ? IMAGE_TOKENS : 0));
      history = renderHistory(this.transcript.entries, reader);
    }
    this.#lastEstimate = this.#fixedTokens + sizeOf(history);
    await this.#loadImages(history);
    return { prompt: [{ role: 'system', content: system }, ...history], tools };
  }

  calibrate(inputTokens: number): void {
    this.#density = Math.max(this.#density, Math.min(inputTokens / this.#lastEstimate, 4));
  }

  /** The server found the last request too long. Returns whether a shorter one can be made. */
  shrink(): boolean {
    this.#window = Math.min(this.#window, this.#lastEstimate * this.#density * 0.85);
    this.startAfresh();
    return this.session.contextTokens >= MIN_CONTEXT_TOKENS && this.#room() > LEAST_ROOM_TOKENS;
  }

  /** The next request holds none of the model's earlier turns, and so none of their signatures. */
  startAfresh(): void {
    this.#mustCompact = true;
  }

  #updateBudget(): void {
    const contextTokens = Math.min(this.session.contextTokens, this.#window / (1 - REPLY_SHARE));
    this.scope.run.budget = budgetFor(contextTokens, this.session.abilities.vision);
  }

  /** The estimated tokens that are left for the conversation. */
  #room(): number {
    return Math.min(this.session.contextTokens * (1 - REPLY_SHARE), this.#window) / this.#density - this.#fixedTokens;
  }

  #system(): string {
    if (!this.options.enableBrowserControl) return CHAT_PREAMBLE;
    if (this.session.abilities.toolCalls === 'native') return BROWSER_CONTROL_PREAMBLE;
    return `${BROWSER_CONTROL_PREAMBLE}\n\n${blockInstructions(this.offeredTools)}`;
  }

  async #loadImages(history: LanguageModelV4Prompt): Promise<void> {
    const loaded = new Map<unknown, string>();
    for (const image of imagesIn(history)) {
      const base64 = this.#images.get(image.data) ?? (await readBase64(String(image.data)));
      loaded.set(image.data, base64);
      image.data = base64;
    }
    this.#images = loaded;
  }
}
