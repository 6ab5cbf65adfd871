// One pass over the composed tree, which turns what is drawn into lines of text and controls.
import type { Box } from '../../shared/page-protocol.ts';
import { childrenOf, is, isFrame } from '../dom.ts';
import { scrolls } from '../geometry.ts';
import { writeElement } from './elements.ts';
import { type Context, LineWriter } from './line-writer.ts';
import { MENUS, POPUPS } from './overlays.ts';
import { writeGenerated, writeText } from './prose.ts';
import { cutsOverflow, type Region, regionAlong, regionInside, wholeRegion } from './region.ts';
import { columnsOf, type Spans } from './tables.ts';

const SKIPPED = new Set([
  'head',
  'script',
  'style',
  'noscript',
  'template',
  'defs',
  'title',
  'desc',
  'errand-highlight',
]);

export interface WalkOptions {
  clip: Box;
  /** Write lists and code as Markdown does. */
  markdown?: boolean;
  /** An element that lies over the page without saying so in its markup. */
  overlay?: Element;
  /** Leaves out an element with all that is in it. */
  skips?(element: Element, region: Region): boolean;
}

class Walk {
  readonly writer = new LineWriter();
  readonly #spans: Spans = new Map();
  readonly #lastNumbers = new Map<Element, number>();

  constructor(
    root: Element,
    private readonly options: WalkOptions,
  ) {
    const flags = {
      onTop: false,
      keepsSpaces: false,
      hasPointer: false,
      isMuted: false,
      isStruck: false,
      inLabel: false,
    };
    this.#visit(root, { element: root, region: wholeRegion(options.clip), ...flags });
  }

  #visit(element: Element, outer: Context): void {
    const tag = element.localName;
    if (SKIPPED.has(tag)) return;
    const style = getComputedStyle(element);
    const { display } = style;
    if (display === 'none') return;
    const isBoxless = display === 'contents' || (display === 'inline' && !isFrame(element));
    const cuts = !isBoxless && cutsOverflow(element, style);
    const region = isBoxless ? regionAlong(style, outer.region) : regionInside(element, style, outer.region, cuts);
    if (!isBoxless && this.options.skips?.(element, region)) return;

    const isBlock = tag === 'br' || (!isBoxless && !display.startsWith('inline'));
    const isVisible = style.visibility === 'visible';
    const context = {
      ...outer,
      region,
      hasPointer: style.cursor === 'pointer',
      isMuted: !isVisible || style.fontSize === '0px',
      isStruck: outer.isStruck || style.textDecorationLine.includes('line-through'),
    };
    context.isMuted ||= isBlock && Number.parseFloat(style.textIndent) < -900;
    if (isBlock) this.#enterBlock(element, style, context);
    else if (!isBoxless) this.writer.space();
    const isWhole =
      isVisible &&
      writeElement(
        this.writer,
        element,
        context,
        outer,
        cuts && (scrolls(element, 'y', style) || scrolls(element, 'x', style)),
      );
    if (!isWhole && (isBoxless || style.contentVisibility !== 'hidden')) {
      const columns = this.writer.rowDepth === 0 ? columnsOf(element, this.#spans) : undefined;
      if (columns) this.#visitRow(columns, context);
      else this.#visitContent(element, context);
    }
    if (isBlock) {
      this.writer.break();
      this.writer.prefix = '';
    } else if (!isBoxless) this.writer.space();
  }

  #enterBlock(element: Element, style: CSSStyleDeclaration, context: Context): void {
    const tag = element.localName;
    this.writer.break();
    if (this.writer.rowDepth === 0) {
      context.element = element;
      context.keepsSpaces = style.whiteSpaceCollapse !== 'collapse';
      if (/^h[1-6]$/.test(tag)) this.writer.prefix = `${'#'.repeat(Number(tag[1]))} `;
      else if (tag === 'li' && this.options.markdown) this.writer.prefix = this.#bulletOf(element);
    }
    if (context.onTop || !context.region.inView || context.region.isTransparent) return;
    context.onTop =
      element === this.options.overlay || is(element, POPUPS) || (context.region.floats && is(element, MENUS));
  }

  #bulletOf(item: Element): string {
    const list = item.parentElement;
    if (!(list instanceof HTMLOListElement)) return '- ';
    const last = this.#lastNumbers.get(list);
    const first = list.reversed && !list.hasAttribute('start') ? list.childElementCount : list.start;
    const number = (item as HTMLLIElement).value || (last === undefined ? first : last + (list.reversed ? -1 : 1));
    this.#lastNumbers.set(list, number);
    return `${number}. `;
  }

  #visitContent(element: Element, context: Context): void {
    if (!element.firstChild && element instanceof HTMLElement && element.className)
      writeGenerated(this.writer, element, context);
    const isFolded = element instanceof HTMLDetailsElement && !element.open;
    const isCode = this.options.markdown && element.localName === 'pre';
    if (isCode) this.#writeLine('```', context);
    for (const child of childrenOf(element)) {
      if (isFolded && child.nodeName !== 'SUMMARY') continue;
      if (child instanceof Text) writeText(this.writer, child, context);
      else if (child instanceof Element) this.#visit(child, context);
    }
    if (isCode) this.#writeLine('```', context);
  }

  #visitRow(columns: (Element | undefined)[], context: Context): void {
    const { writer, options } = this;
    const above = writer.lines.findLast(({ element }) => element !== context.element);
    const isFirst = above?.prefix !== '| ';
    if (options.markdown) {
      writer.end();
      writer.prefix = '| ';
      // Markdown drops the cells that lie beyond the first row's.
      const span = (columns.at(-1) as HTMLTableCellElement | undefined)?.colSpan ?? 1;
      if (isFirst) columns.push(...Array.from({ length: span - 1 }, () => undefined));
    }
    writer.rowDepth++;
    columns.forEach((cell, index) => {
      if (index > 0) writer.write(' | ', false, context);
      if (cell) this.#visit(cell, context);
    });
    writer.rowDepth--;
    if (!options.markdown) return;
    writer.write(' |', false, context);
    if (isFirst) this.#writeLine(`${'--- | '.repeat(columns.length)}`, context, '| ');
  }

  #writeLine(text: string, context: Context, prefix = ''): void {
    this.writer.end();
    this.writer.prefix = prefix;
    this.writer.write(text, false, context);
    this.writer.end();
  }
}

export function walk(root: Element, options: WalkOptions): LineWriter {
  return new Walk(root, options).writer;
}
