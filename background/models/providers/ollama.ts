// Written here because the community providers drop errors in mid-stream, ignore abort or turn thinking off.

import type { LanguageModelV4Message, LanguageModelV4StreamPart } from '@ai-sdk/provider';
import { z } from 'zod';
import { jsonReader } from '../../../shared/json-lines.ts';
import { estimateTokens } from '../../../shared/tokens.ts';
import { bearer, request, requestJson } from '../http.ts';
import { imagesIn } from '../images.ts';
import { ModelError } from '../model-error.ts';
import type { Provider } from '../provider.ts';
import { finishPart, textOf } from './parts.ts';

/** Ollama sets memory aside for the whole context, so a model's full one is used only when the user asks. */
const DEFAULT_CONTEXT_TOKENS = 32_768;

const Tags = z.object({ models: z.array(z.object({ name: z.string() })) });
const Show = z.object({
  capabilities: z.array(z.string()).optional(),
  model_info: z.record(z.string(), z.unknown()).default({}),
});
const Line = z.object({
  error: z.string().optional(),
  message: z
    .object({
      content: z.string().optional(),
      thinking: z.string().optional(),
      tool_calls: z.array(z.object({ function: z.object({ name: z.string(), arguments: z.unknown() }) })).nullish(),
    })
    .optional(),
  done: z.boolean().optional(),
  done_reason: z.string().default('stop'),
  prompt_eval_count: z.number().optional(),
  eval_count: z.number().optional(),
});

const originRules = new Map<string, Promise<void>>();

/** Ollama answers an extension's Origin with an empty 403. The rule covers only our requests, to this server. */
function removeOriginHeader(baseUrl: string): Promise<void> {
  const id = originRules.size + 1;
  const rule: chrome.declarativeNetRequest.Rule = {
    id,
    action: { type: 'modifyHeaders', requestHeaders: [{ header: 'origin', operation: 'remove' }] },
    condition: { initiatorDomains: [chrome.runtime.id], urlFilter: `|${baseUrl}/` },
  };
  const added =
    originRules.get(baseUrl) ??
    chrome.declarativeNetRequest.updateSessionRules({ removeRuleIds: [id], addRules: [rule] });
  originRules.set(baseUrl, added);
  return added;
}

function toOllama(message: LanguageModelV4Message): object[] {
  const { role } = message;
  const parts = role === 'system' ? [] : message.content;
  if (role === 'tool') {
    return parts.flatMap((part) =>
      part.type === 'tool-result' && 'value' in part.output
        ? { role, tool_name: part.toolName, content: part.output.value }
        : [],
    );
  }
  const images = imagesIn([message]).map(({ data }) => data);
  const calls = parts.flatMap((part) =>
    part.type === 'tool-call' ? { function: { name: part.toolName, arguments: part.input } } : [],
  );
  const thinking = textOf(message, 'reasoning') || undefined;
  return [{ role, content: textOf(message), thinking, images: images[0] && images, tool_calls: calls[0] && calls }];
}

/** A version that ignores `truncate` gives itself away by having read a round number of tokens, and far too few. */
function wasTruncated(readTokens: number, sentTokens: number): boolean {
  return readTokens >= 2000 && (readTokens + 8) % 2048 <= 8 && readTokens < sentTokens * 0.65;
}

function partsOf(line: unknown, sentTokens: number): LanguageModelV4StreamPart[] {
  const { error, message, done, done_reason, prompt_eval_count: read = 0, eval_count } = Line.parse(line);
  if (error) return [{ type: 'error', error: { error } }];
  if (wasTruncated(read, sentTokens)) {
    const problem = `Ollama cut the prompt to ${read} tokens. Update Ollama, or raise OLLAMA_CONTEXT_LENGTH.`;
    return [{ type: 'error', error: new ModelError('overflow', problem, { contextTokens: read }) }];
  }
  const parts: LanguageModelV4StreamPart[] = [];
  if (message?.thinking) parts.push({ type: 'reasoning-delta', id: 'reasoning', delta: message.thinking });
  if (message?.content) parts.push({ type: 'text-delta', id: 'text', delta: message.content });
  for (const { function: call } of message?.tool_calls ?? []) {
    parts.push({ type: 'tool-call', toolCallId: '', toolName: call.name, input: JSON.stringify(call.arguments ?? {}) });
  }
  return done ? [...parts, finishPart(done_reason, read, eval_count)] : parts;
}

function toParts(sentTokens: number): TransformStream<string, LanguageModelV4StreamPart> {
  let read: (text: string) => void;
  return new TransformStream({
    start(stream) {
      read = jsonReader((line) => {
        for (const part of partsOf(line, sentTokens)) stream.enqueue(part);
      });
    },
    transform: (text) => read(text),
    // The last line may lack its end.
    flush: () => read('\n'),
  });
}

export const ollama: Provider = {
  async stream({ baseUrl, apiKey, model, contextTokens }, { prompt, tools, abortSignal }) {
    await removeOriginHeader(baseUrl);
    const messages = prompt.flatMap(toOllama);
    const response = await request(`${baseUrl}/chat`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...bearer(apiKey) },
      signal: abortSignal,
      body: JSON.stringify({
        model,
        messages,
        tools: tools?.flatMap((tool) =>
          tool.type === 'function'
            ? {
                type: 'function',
                function: { name: tool.name, description: tool.description, parameters: tool.inputSchema },
              }
            : [],
        ),
        // Without these, Ollama drops the start of a long prompt, and with it the task.
        options: { num_ctx: contextTokens },
        truncate: false,
        shift: false,
      }),
    });
    const sentTokens = estimateTokens(
      JSON.stringify([messages, tools], (key, value) => (key === 'images' ? 0 : value)),
    );
    return {
      stream: (response.body ?? new Blob().stream())
        .pipeThrough(new TextDecoderStream())
        .pipeThrough(toParts(sentTokens)),
    };
  },

  async listModels({ baseUrl, apiKey }) {
    await removeOriginHeader(baseUrl);
    const { models } = await requestJson(`${baseUrl}/tags`, Tags, { headers: bearer(apiKey) });
    return models.map(({ name }) => ({ id: name }));
  },

  async describe({ baseUrl, apiKey }, model) {
    await removeOriginHeader(baseUrl);
    const init = { method: 'POST', headers: bearer(apiKey), body: JSON.stringify({ model }) };
    const { capabilities, model_info } = await requestJson(`${baseUrl}/show`, Show, init);
    const trained = Object.entries(model_info).find(([key]) => key.endsWith('.context_length'))?.[1];
    return {
      contextTokens: Math.min(Number(trained) || Infinity, DEFAULT_CONTEXT_TOKENS),
      vision: capabilities?.includes('vision'),
      nativeCalls: capabilities?.includes('tools'),
    };
  },
};
