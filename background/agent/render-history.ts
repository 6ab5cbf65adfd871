// The one place where a conversation becomes messages, and where it is repaired for strict servers.
import type { LanguageModelV4FilePart, LanguageModelV4Message, LanguageModelV4Prompt } from '@ai-sdk/provider';
import type { AssistantMessage, Entry, FileRef, Step, UserMessage } from '../../shared/entries.ts';
import { shortened, takeTokens } from '../../shared/tokens.ts';
import { untrusted } from '../../shared/untrusted.ts';
import { listNames } from './attachments.ts';
import { writeCall } from './call-blocks.ts';
import type { ProviderFields } from './interpret-reply.ts';

export interface Reader {
  /** Only this model gets its signatures back; the calls of any other are shown to it as text. */
  key: string;
  nativeCalls: boolean;
  vision: boolean;
  resultTokens: number;
}

/** An image's `data` is still the id of its file. */
type Messages = LanguageModelV4Prompt;

export function resultText(step: Entry<Step>, limit: number): string {
  const start = takeTokens(step.text, limit);
  const body = step.status === 'done' || step.status === 'skipped' ? start : `Error: ${start}`;
  const rest =
    start === step.text ? '' : `\nCut short. recall {"step": ${step.seq}, "from": ${start.length}} has the rest.`;
  const page = step.mentionedPage ? `[Page ${step.mentionedPage}, which the user mentioned]` : '[Current page]';
  const unasked = step.tool === 'read_file' ? '[Attached file]' : page;
  const label = step.callId ? `[Tool Output from ${step.tool}]` : unasked;
  const isOurs = (step.tool === 'ask_user' && step.status === 'done') || step.status === 'skipped';
  return `${label}: ${isOurs ? body : untrusted(body)}${rest}`;
}

export function userText({ text, selection, context }: UserMessage): string {
  const quote = selection && `[Selected on the page]: ${untrusted(selection)}`;
  return [text, quote, context && `[${context}]`].filter(Boolean).join('\n\n');
}

/** Of its context, only the names of its files still hold. */
export function earlierUserText(message: UserMessage, limit = Infinity): string {
  const { text, selection = '', attached = [] } = message;
  const parts = [text, selection, attached.length > 0 ? `Attached: ${listNames(attached)}` : ''];
  const [words = '', quote, context] = parts.map((part) => shortened(part, limit / parts.filter(Boolean).length));
  return userText({ ...message, text: words, selection: quote, context });
}

function imageParts(files: (FileRef | undefined)[], reader: Reader): LanguageModelV4FilePart[] {
  return files.flatMap((file) =>
    reader.vision && file?.mediaType.startsWith('image/')
      ? { type: 'file', mediaType: file.mediaType, data: { type: 'data', data: file.id } }
      : [],
  );
}

function user(text: string, images: LanguageModelV4FilePart[] = []): LanguageModelV4Message {
  return { role: 'user', content: [{ type: 'text', text }, ...images] };
}

/** A reply, then exactly one result for each of its calls, then the images among them. */
function renderTurn(reply: AssistantMessage, steps: Map<string | undefined, Entry<Step>>, reader: Reader): Messages {
  const fields =
    reply.providerFields?.model === reader.key ? (reply.providerFields.fields as ProviderFields) : undefined;
  const results = reply.calls.map((call) => {
    const step = steps.get(call.id);
    const notRun = `[Tool Output from ${call.tool}]: Not run, as the task was interrupted.`;
    return { call, image: step?.image, value: step ? resultText(step, reader.resultTokens) : notRun };
  });
  const images = imageParts(
    results.map(({ image }) => image),
    reader,
  );

  const wereNative = reader.nativeCalls && fields?.parts.some((part) => part.type === 'tool-call');
  if (!fields || !wereNative) {
    const said = [reply.text, ...reply.calls.map(writeCall)].filter(Boolean).join('\n');
    const text = said || (reply.files.length > 0 ? '(an image)' : '(no reply)');
    const assistant: LanguageModelV4Message = { role: 'assistant', content: [{ type: 'text', text }] };
    if (fields && reply.text && results.length === 0) return [replayed(reply, fields)];
    return results.length > 0 ? [assistant, user(results.map(({ value }) => value).join('\n\n'), images)] : [assistant];
  }
  const content = results.map(({ call, value }) => ({
    type: 'tool-result' as const,
    toolCallId: call.id,
    toolName: call.tool,
    output: { type: 'text' as const, value },
  }));
  const screenshots = images.length > 0 ? [user('[The images from those results]', images)] : [];
  return [replayed(reply, fields), { role: 'tool', content }, ...screenshots];
}

function replayed({ calls }: AssistantMessage, { parts, providerOptions }: ProviderFields): LanguageModelV4Message {
  const content = parts
    .filter((part) => part.type !== 'text' || part.text.trim())
    .map((part) =>
      part.type === 'tool-call'
        ? { ...part, input: calls.find(({ id }) => id === part.toolCallId)?.args }
        : { ...part, text: part.text.toWellFormed() },
    );
  return { role: 'assistant', content, providerOptions };
}

/** Many chat templates refuse two turns in a row from one side, or more than one text in a turn. */
function mergeAdjacent(messages: Messages): Messages {
  const merged: Messages = [];
  for (const message of messages) {
    const last = merged.at(-1);
    if (last?.role === 'user' && message.role === 'user') {
      const parts = [...last.content, ...message.content];
      const text = parts.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n\n');
      last.content = [{ type: 'text', text }, ...parts.filter((part) => part.type === 'file')];
    } else {
      merged.push(message);
    }
  }
  return merged;
}

/** Entries only ever add to the end of the result, until a compaction starts it afresh. */
export function renderHistory(transcript: readonly Entry[], reader: Reader): Messages {
  const entries = transcript.slice(
    Math.max(
      0,
      transcript.findLastIndex(({ type }) => type === 'compaction'),
    ),
  );
  const steps = new Map(entries.flatMap((entry) => (entry.type === 'step' ? [[entry.callId, entry]] : [])));
  const messages = entries.flatMap((entry): Messages => {
    switch (entry.type) {
      case 'user':
        return [user(userText(entry), imageParts(entry.files, reader))];
      case 'assistant':
        return renderTurn(entry, steps, reader);
      case 'step':
        // A look or a handover that was stopped says nothing of the page.
        return entry.callId || entry.error === 'AbortError' ? [] : [user(resultText(entry, reader.resultTokens))];
      case 'note':
        return [user(`[Errand]: ${entry.text}`)];
      case 'compaction':
        return [user(entry.notes, imageParts(entry.files, reader))];
      default:
        return [];
    }
  });
  return mergeAdjacent(messages);
}
