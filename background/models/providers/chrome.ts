import type { LanguageModelV4StreamPart } from '@ai-sdk/provider';
import { BUILT_IN_MODEL } from '../../../shared/models.ts';
import { ModelError } from '../model-error.ts';
import type { Provider } from '../provider.ts';
import { finishPart, textOf } from './parts.ts';

export async function builtInAvailability(): Promise<Availability> {
  return 'LanguageModel' in globalThis ? LanguageModel.availability() : 'unavailable';
}

async function createSession(options?: LanguageModelCreateOptions): Promise<LanguageModel> {
  if ((await builtInAvailability()) === 'available') return LanguageModel.create(options);
  throw new ModelError(
    'fatal',
    "Chrome's built-in model is not ready here. Download it in the settings, or choose another.",
  );
}

export const builtIn: Provider = {
  async stream(_, { prompt, abortSignal: signal }) {
    const messages = prompt.map((message) => ({ role: message.role, content: textOf(message) }));
    const question = messages.pop()?.content ?? '';
    const stream = new ReadableStream<LanguageModelV4StreamPart>({
      async start(parts) {
        let session: LanguageModel | undefined;
        try {
          session = await createSession({ signal, initialPrompts: messages as LanguageModelMessage[] });
          // On overflow Chrome drops the oldest turns, the task among them, so the reply must not be used.
          session.addEventListener('contextoverflow', () => parts.enqueue({ type: 'error', error: overflow() }));
          for await (const delta of session.promptStreaming(question, { signal })) {
            parts.enqueue({ type: 'text-delta', id: 'text', delta });
          }
          parts.enqueue(finishPart('stop', session.contextUsage));
        } catch (error) {
          const isFull = error instanceof Error && error.name === 'QuotaExceededError';
          parts.enqueue({ type: 'error', error: isFull ? overflow() : error });
        } finally {
          session?.destroy();
        }
        parts.close();
      },
    });
    return { stream };
  },

  listModels: async () => ((await builtInAvailability()) === 'unavailable' ? [] : [{ id: BUILT_IN_MODEL }]),

  async describe() {
    const session = await createSession();
    const contextTokens = session.contextWindow;
    session.destroy();
    return { contextTokens, vision: false, nativeCalls: false };
  },
};

function overflow(): ModelError {
  return new ModelError('overflow', "The conversation does not fit Chrome's built-in model. Choose a larger model.");
}
