import { ValidationError, withKind } from '../../shared/errors.ts';
import type { ModelChoice } from '../../shared/settings.ts';
import { type Quirks, storedQuirks } from '../storage/settings.ts';
import { chosenModel, providerOf, serverOf } from './catalog.ts';
import { type Abilities, ModelSession } from './model-session.ts';
import type { Provider, Server } from './provider.ts';

/** Assumed when the server does not say. An overflow corrects it. */
const HOSTED_CONTEXT_TOKENS = 128_000;
const LOCAL_CONTEXT_TOKENS = 32_768;

type Description = Awaited<ReturnType<NonNullable<Provider['describe']>>>;

/** Opens sessions with models, knowing what their servers have said and refused before. */
export class SessionManager {
  /** Not stored, because a local server can come back with another context size. */
  readonly #descriptions = new Map<string, Description>();

  /** `afresh` forgets what is known about the model, for a test of it. */
  async open(choice: ModelChoice, cacheKey: string, afresh = false): Promise<ModelSession> {
    const config = choice.model ?? (await chosenModel());
    if (!config)
      throw withKind(
        'noModel',
        new ValidationError('No model is set up. Choose one in the side panel, or pass --provider and --model.'),
      );
    const provider = providerOf(config);
    const server = await serverOf(config, choice.apiKey);
    const key = `${config.provider} ${server.baseUrl} ${config.model}`;
    if (afresh) {
      this.#descriptions.delete(key);
      await storedQuirks.update(({ [key]: _, ...others }) => others);
    }
    const described = await this.#describe(key, provider, server, config.model);
    const known = { ...described, ...(await storedQuirks.get())[key] };

    const isLocal = provider.describe && !server.baseUrl.startsWith('https:');
    const contextTokens =
      config.contextTokens ?? known.contextTokens ?? (isLocal ? LOCAL_CONTEXT_TOKENS : HOSTED_CONTEXT_TOKENS);
    const best = known.nativeCalls === false ? 'json' : 'native';
    const abilities: Abilities = {
      toolCalls: config.toolCalls === 'auto' || config.provider === 'chrome' ? best : config.toolCalls,
      mayFallBack: config.toolCalls === 'auto',
      vision: config.vision ?? known.vision ?? true,
    };
    const target = { ...server, model: config.model, contextTokens, extras: known.extras ?? true, cacheKey };
    const remember = (quirks: Quirks): void => {
      // What cannot be saved is learnt again, at the cost of one request.
      storedQuirks.update((all) => ({ ...all, [key]: { ...all[key], ...quirks } })).catch(() => {});
    };
    return new ModelSession(key, provider, target, abilities, remember, config.price);
  }

  /** A failure is left for the chat request to report, since many servers chat without listing models. */
  async #describe(key: string, provider: Provider, server: Server, model: string): Promise<Description> {
    const description =
      this.#descriptions.get(key) ?? (await provider.describe?.(server, model).catch(() => undefined));
    if (description) this.#descriptions.set(key, description);
    return description ?? {};
  }
}
