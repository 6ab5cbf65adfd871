import type { LanguageModelV4CallOptions, LanguageModelV4StreamResult } from '@ai-sdk/provider';
import type { ModelInfo } from '../../shared/models.ts';

export interface Server {
  baseUrl: string;
  apiKey: string;
}

export interface Target extends Server {
  model: string;
  contextTokens: number;
  /** False once the server has refused a parameter that Errand can do without. */
  extras: boolean;
  /** Requests with the same key share a prefix. */
  cacheKey: string;
}

/** One wire format. A failure is thrown as the AI SDK's `APICallError`, or as a `ModelError`. */
export interface Provider {
  stream(target: Target, options: LanguageModelV4CallOptions): PromiseLike<LanguageModelV4StreamResult>;
  listModels(server: Server): Promise<ModelInfo[]>;
  /** What the server says about one model, where that varies. */
  describe?(server: Server, model: string): Promise<Omit<ModelInfo, 'id'> & { nativeCalls?: boolean }>;
}
