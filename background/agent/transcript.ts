import type { ChatOptions } from '../../shared/chat-options.ts';
import type { AssistantMessage, Entry, EntryBody } from '../../shared/entries.ts';
import type { Scope } from '../tools/tool.ts';
import { type Said, userMessage } from './user-message.ts';

/** The conversation as the loop holds it, so that a failed save loses nothing from the prompt. */
export class Transcript {
  constructor(
    private readonly scope: Scope,
    readonly entries: Entry[],
  ) {}

  async append<Body extends EntryBody>(body: Body): Promise<Entry<Body>> {
    const entry = await this.scope.run.append(body, this.scope.seq);
    this.entries.push(entry);
    return entry;
  }

  async appendUserMessage(said: Said, options: ChatOptions): Promise<void> {
    await this.append(await userMessage(this.scope.run, said, options));
  }

  /** The pictures that the model drew are stored as files of the conversation. */
  async appendAiMessage(message: Omit<AssistantMessage, 'type' | 'files'>, generatedImages: Blob[]): Promise<void> {
    const { run } = this.scope;
    const saved = await Promise.all(
      generatedImages.map((image, index) =>
        run.attach(`image-${run.nextSeq}-${index + 1}.${image.type.split('/')[1]}`, image),
      ),
    );
    await this.append({ type: 'assistant', ...message, files: saved.filter((file) => file !== undefined) });
  }

  async amend<Stored extends Entry>(entry: Stored, change: Partial<Stored>): Promise<void> {
    await this.scope.run.write(Object.assign(entry, change));
  }
}
