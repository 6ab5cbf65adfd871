import type { Box } from '../../shared/page-protocol.ts';
import type { Region } from './region.ts';
import type { Control } from './states.ts';

export interface Placed extends Control {
  inView: boolean;
  onTop: boolean;
  /** Its content is written out after it, so its name is not repeated. */
  holdsText: boolean;
  remark: string;
}

export interface Draft {
  parts: (string | Placed)[];
  /** The block that the line belongs to. */
  element: Element;
  prefix: string;
  inView: boolean;
  onTop: boolean;
  keepsSpaces: boolean;
  frameClip?: Box;
  /** The text nodes and controls that it was written from. */
  sources: Node[];
  /** The places in `parts` that stand for a style, and are no words of the page. */
  marks?: number[];
}

/** What an element inherits from those around it. */
export interface Context {
  element: Element;
  region: Region;
  onTop: boolean;
  keepsSpaces: boolean;
  hasPointer: boolean;
  /** The text here is invisible. */
  isMuted: boolean;
  isStruck: boolean;
  /** The text here is already written as the name of a control. */
  inLabel: boolean;
}

/** Gathers inline content into lines. */
export class LineWriter {
  readonly lines: Draft[] = [];
  readonly controls: Placed[] = [];
  /** Starts the next line that has content, as the marks of a heading do. */
  prefix = '';
  /** Above zero inside a table row, where a break is only a space. */
  rowDepth = 0;
  #open?: Draft;

  write(part: string | Placed, inView: boolean, { element, onTop, keepsSpaces }: Context): Draft {
    if (!this.#open) {
      this.#open = { parts: [], sources: [], element, prefix: this.prefix, inView, onTop, keepsSpaces };
      this.lines.push(this.#open);
      this.prefix = '';
    }
    this.#open.parts.push(part);
    if (typeof part !== 'string') this.#open.sources.push(part.element);
    this.#open.inView ||= inView;
    return this.#open;
  }

  /** The source of what the open line ends with, unless that is a space. */
  get lastText(): Node | undefined {
    return this.#open?.parts.at(-1) === ' ' ? undefined : this.#open?.sources.at(-1);
  }

  mark(sign: string, context: Context): void {
    const line = this.write(sign, false, context);
    line.marks ??= [];
    line.marks.push(line.parts.length - 1);
  }

  space(): void {
    this.#open?.parts.push(' ');
  }

  break(): void {
    if (this.rowDepth > 0) this.space();
    else this.end();
  }

  end(): void {
    this.#open = undefined;
  }
}
