// One pass over the composed tree, which turns what is drawn into lines of text and controls.
import type { Box } from '../../shared/page-protocol.ts';
import { childrenOf, isFrame, isRendered } from '../dom.ts';
import { boxOf, frameSpace, intersection, positionOf, scrolls, touches } from '../geometry.ts';
import { readable, tidy, wordsIn } from '../text.ts';
import { LineWriter, type Placed } from './line-writer.ts';
import { labelsOf, nameOf } from './names.ts';
import { cutsOverflow, isInView, type Region, rectOf, regionAlong, regionInside, wholeRegion } from './region.ts';
import { controlRoleOf, holdsControls, isEditingHost, seemsClickable } from './roles.ts';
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
const OPAQUE = new Set(['select', 'textarea', 'input', 'canvas', 'video', 'audio']);
const POPUPS = 'dialog, :popover-open, [role=dialog], [role=alertdialog], [aria-modal=true]';
const MENUS = '[role=menu], [role=listbox]';
const LONGEST_NAME = 150;

export interface WalkOptions {
  clip: Box;
  /** Write lists and code as Markdown does. */
  markdown?: boolean;
  /** An element that lies over the page without saying so in its markup. */
  overlay?: Element;
  /** Leaves out an element with all that is in it. */
  skips?(element: Element, region: Region): boolean;
}

/** What an element inherits from those around it. */
interface Context {
  element: Element;
  region: Region;
  onTop: boolean;
  keepsSpaces: boolean;
  hasPointer: boolean;
  /** The text here is invisible. */
  isMuted: boolean;
  /** The text here is already written as the name of a control. */
  inLabel: boolean;
}

function isToggle(element: Element | null): element is HTMLInputElement {
  return element instanceof HTMLInputElement && ['checkbox', 'radio', 'file'].includes(element.type);
}

export class Walk {
  readonly writer = new LineWriter();
  readonly controls: Placed[] = [];
  readonly #spans: Spans = new Map();

  constructor(
    root: Element,
    private readonly options: WalkOptions,
  ) {
    const flags = { onTop: false, keepsSpaces: false, hasPointer: false, isMuted: false, inLabel: false };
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
    };
    context.isMuted ||= isBlock && Number.parseFloat(style.textIndent) < -900;
    if (isBlock) this.#enterBlock(element, style, context);
    else if (!isBoxless) this.writer.space();
    const isWhole =
      isVisible &&
      this.#writeElement(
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
      else if (tag === 'li' && this.options.markdown)
        this.writer.prefix = element.parentElement?.localName === 'ol' ? '1. ' : '- ';
    }
    if (context.onTop || !context.region.inView || context.region.isTransparent) return;
    context.onTop =
      element === this.options.overlay || element.matches(POPUPS) || (context.region.floats && element.matches(MENUS));
  }

  /** Returns whether that says all there is to say about the element's content. */
  #writeElement(element: Element, context: Context, outer: Context, isPane: boolean): boolean {
    const tag = element.localName;
    if (isFrame(element)) return this.#writeFrame(element, context);
    if (element instanceof HTMLLabelElement && element.control)
      return this.#writeLabel(element, element.control, context);
    if (isToggle(element) && labelsOf(element).some(isRendered)) return true;
    const remark = isPane ? positionOf(element) : '';
    const role = controlRoleOf(element);
    if (role) {
      const isWhole = OPAQUE.has(tag) || isEditingHost(element) || !(role === 'listbox' || holdsControls(element));
      this.#place(element, role, context, !isWhole, remark);
      return isWhole;
    }
    if (OPAQUE.has(tag)) {
      this.#place(element, tag, context, false, tag === 'canvas' ? 'a drawing: use take_screenshot and click_at' : '');
      return true;
    }
    if (isPane) this.#place(element, 'scrollable', context, true, remark);
    else if (((context.hasPointer && !outer.hasPointer) || seemsClickable(element)) && !context.inLabel) {
      if (this.#writeClickable(element, context)) return true;
    }
    if (tag === 'img') this.#writeImage(element as HTMLImageElement, context);
    return false;
  }

  #writeClickable(element: Element, context: Context): boolean {
    if (element === document.body || element === document.documentElement) return false;
    const words = wordsIn(element, LONGEST_NAME);
    const isWhole = words.length <= LONGEST_NAME && element.localName !== 'tr' && !holdsControls(element);
    const onlyWraps =
      !isWhole && words === wordsIn(element.querySelector('a[href], button') ?? document.head, LONGEST_NAME);
    const isBackdrop = !isWhole && !context.hasPointer && element.clientHeight > innerHeight / 2;
    if (!onlyWraps && !isBackdrop) this.#place(element, 'clickable', context, !isWhole);
    return isWhole;
  }

  /** Pages hide a checkbox and style its label, so the label stands for it. */
  #writeLabel(label: HTMLLabelElement, control: HTMLElement, context: Context): false {
    if (isToggle(control) && labelsOf(control).find(isRendered) === label) {
      this.#place(control, controlRoleOf(control) ?? control.type, context, false, '', label);
    }
    const isNamed = !control.matches('[aria-label], [aria-labelledby]') && controlRoleOf(control) !== undefined;
    context.inLabel = isNamed && (isToggle(control) || isRendered(control));
    return false;
  }

  #writeImage(image: HTMLImageElement, context: Context): void {
    const alt = tidy(image.alt);
    if (alt && !context.inLabel) this.#writeWords(` (image: ${alt}) `, image, context);
    const map = image.useMap && document.querySelector(`map[name="${CSS.escape(image.useMap.slice(1))}"]`);
    for (const area of map ? map.querySelectorAll('area[href]') : [])
      this.#place(area, 'link', context, false, '', image);
  }

  #writeFrame(frame: Element, context: Context): boolean {
    const { region } = context;
    if (region.isShut || frame.clientWidth < 5 || frame.clientHeight < 5) return true;
    const shown = intersection(boxOf(frame), region.clip);
    const { inward } = frameSpace(frame);
    const [from, to] = [inward({ x: shown.left, y: shown.top }), inward({ x: shown.right, y: shown.bottom })];
    this.writer.end();
    const line = this.writer.write('', region.inView, { ...context, element: frame });
    line.frameClip = { left: from.x, top: from.y, right: to.x, bottom: to.y };
    this.writer.end();
    return true;
  }

  #place(element: Element, role: string, context: Context, holdsText: boolean, remark = '', drawnAs = element): void {
    const { region, onTop } = context;
    const isHidden = region.isShut || (region.isTransparent && !OPAQUE.has(element.localName));
    const name = role === 'scrollable' ? tidy(element.ariaLabel ?? '') : nameOf(element);
    const inView = isInView(drawnAs, region);
    const control = { element, role, name, inView, onTop, holdsText, remark: remark || (isHidden ? 'hidden' : '') };
    this.controls.push(control);
    this.writer.write(control, inView, context);
  }

  #visitContent(element: Element, context: Context): void {
    const isFolded = element instanceof HTMLDetailsElement && !element.open;
    const isCode = this.options.markdown && element.localName === 'pre';
    if (isCode) this.#writeLine('```', context);
    for (const child of childrenOf(element)) {
      if (isFolded && child.nodeName !== 'SUMMARY') continue;
      if (child instanceof Text) this.#visitText(child, context);
      else if (child instanceof Element) this.#visit(child, context);
    }
    if (isCode) this.#writeLine('```', context);
  }

  #visitRow(columns: (Element | undefined)[], context: Context): void {
    const { writer, options } = this;
    const isFirst = !writer.lines.at(-1)?.prefix.startsWith('|');
    if (options.markdown) writer.prefix = '| ';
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

  #visitText(node: Text, context: Context): void {
    const text = node.data;
    if (context.inLabel || context.isMuted) return;
    if (context.keepsSpaces) this.#writeLines(node, context);
    else if (text.trim()) this.#writeWords(text, node, context);
    else this.writer.space();
  }

  #writeLines(node: Text, context: Context): void {
    const { region } = context;
    if (region.isShut || region.isTransparent) return;
    // One node can hold a whole file, so each of its lines is placed by its share of the height.
    const lines = readable(node.data).split('\n');
    const box = region.straddles ? rectOf(node) : undefined;
    lines.forEach((line, index) => {
      if (index > 0) this.writer.break();
      const edge = (row: number): number => (box ? box.top + (box.height * row) / lines.length : 0);
      const inView = box
        ? touches({ left: box.left, right: box.right, top: edge(index), bottom: edge(index + 1) }, region.clip)
        : region.inView;
      if (line) this.writer.write(line, inView, context);
    });
  }

  #writeWords(text: string, node: Element | Text, context: Context): void {
    const { region } = context;
    if (region.isShut || region.isTransparent) return;
    const words = readable(text);
    this.writer.write(this.writer.rowDepth > 0 ? words.replaceAll('|', '\\|') : words, isInView(node, region), context);
  }
}
