import { proseOf, type Reply } from '../models/read-stream.ts';
import type { Run } from '../runs/run.ts';
import { splitReasoning } from './reasoning.ts';

const FRAME_MS = 30;
/** A call block, or what may still become one or a think tag. The timeline shows calls better. */
const NOT_YET_PROSE =
  /(?:```(?:json)?|<tool_call>)\s*\{\s*["'](?:tool|name)["'][\s\S]*$|```[a-z]*\s*(?:\{\s*["']?\w*)?$|<\/?[a-z_]*$/;

/** Shows a reply while it streams, a frame at a time. */
export class Draft implements Disposable {
  #shown = { text: '', reasoning: '' };
  #timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly run: Run,
    private readonly loop: number,
  ) {}

  /** Clears the draft, for a new attempt. */
  restart(): void {
    this[Symbol.dispose]();
    this.#shown = { text: '', reasoning: '' };
    this.run.emit({ type: 'activity', activity: { kind: 'thinking', loop: this.loop } });
  }

  /** `parts` goes on growing, so the frame shows what has come by then. */
  update(parts: Reply['parts']): void {
    this.#timer ??= setTimeout(() => this.#show(parts), FRAME_MS);
  }

  [Symbol.dispose](): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  #show(parts: Reply['parts']): void {
    this.#timer = undefined;
    const split = splitReasoning(proseOf(parts, 'text').replace(/<\/?[a-z]*$/, ''));
    const text = split.text.replace(NOT_YET_PROSE, '');
    const reasoning = proseOf(parts, 'reasoning') + split.reasoning;
    // A lone closing tag turns what was shown as text into reasoning.
    if (!text.startsWith(this.#shown.text) || !reasoning.startsWith(this.#shown.reasoning)) this.restart();
    const delta = {
      text: text.slice(this.#shown.text.length),
      reasoning: reasoning.slice(this.#shown.reasoning.length),
    };
    this.#shown = { text, reasoning };
    if (delta.text || delta.reasoning) this.run.emit({ type: 'delta', ...delta });
  }
}
