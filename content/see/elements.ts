// What an element itself adds to a snapshot: a control, an image or a frame.
import { descendants, is, isFrame, isRendered } from '../dom.ts';
import { boxOf, frameSpace, intersection, positionOf } from '../geometry.ts';
import { tidy, wordsIn } from '../text.ts';
import type { Context, LineWriter } from './line-writer.ts';
import { labelsOf, nameOf } from './names.ts';
import { writeWords } from './prose.ts';
import { isInView } from './region.ts';
import { controlRoleOf, holdsControls, isEditingHost, seemsClickable } from './roles.ts';

const OPAQUE = new Set(['select', 'textarea', 'input', 'canvas', 'video', 'audio']);
const LONGEST_NAME = 150;
const SAMPLED_ELEMENTS = 40;

function isToggle(element: Element | null): element is HTMLInputElement {
  return element instanceof HTMLInputElement && ['checkbox', 'radio', 'file'].includes(element.type);
}

/** Returns whether that says all there is to say about the element's content. */
export function writeElement(
  writer: LineWriter,
  element: Element,
  context: Context,
  outer: Context,
  isPane: boolean,
): boolean {
  const tag = element.localName;
  if (isFrame(element)) return writeFrame(writer, element, context);
  if (element instanceof HTMLLabelElement && element.control)
    return writeLabel(writer, element, element.control, context);
  if (isToggle(element) && labelsOf(element).some(isRendered)) return true;
  const remark = isPane ? positionOf(element) : '';
  const role = controlRoleOf(element);
  if (role) {
    const isWhole = OPAQUE.has(tag) || isEditingHost(element) || !(role === 'listbox' || holdsControls(element));
    place(writer, element, role, context, !isWhole, remark);
    return isWhole;
  }
  if (OPAQUE.has(tag)) {
    place(writer, element, tag, context, false, tag === 'canvas' ? 'a drawing: use take_screenshot and click_at' : '');
    return true;
  }
  const level = levelOf(element);
  if (level) writeWords(writer, ` (${tidy(element.ariaLabel ?? '') || 'level'}: ${level}) `, element, context);
  if (isPane) place(writer, element, 'scrollable', context, true, remark);
  else if (((context.hasPointer && !outer.hasPointer) || seemsClickable(element)) && !context.inLabel) {
    if (writeClickable(writer, element, context)) return true;
  }
  if (tag === 'img') writeImage(writer, element as HTMLImageElement, context);
  else if ((tag === 'svg' || element.role === 'img') && !context.inLabel) {
    // A status or a rating is often an icon alone.
    const label = tidy(element.ariaLabel ?? element.querySelector(':scope > title')?.textContent ?? '');
    if (label && element.ariaHidden !== 'true') writeWords(writer, ` (image: ${label}) `, element, context);
  }
  return false;
}

/** How full a progress bar or a meter is. */
function levelOf(element: Element): string | undefined {
  if (element instanceof HTMLProgressElement || element instanceof HTMLMeterElement)
    return element.hasAttribute('value') ? `${element.value} of ${element.max}` : undefined;
  if (element.role !== 'progressbar' && element.role !== 'meter') return undefined;
  return (
    element.ariaValueText ??
    (element.ariaValueNow ? `${element.ariaValueNow} of ${element.ariaValueMax ?? 100}` : undefined)
  );
}

function writeClickable(writer: LineWriter, element: Element, context: Context): boolean {
  if (element === document.body || element === document.documentElement) return false;
  // One listener often serves many targets, such as the days of a calendar, and each of those shows the pointer.
  const showsPointer = (inner: Element): boolean => getComputedStyle(inner).cursor === 'pointer';
  if (!context.hasPointer && descendants(element).take(SAMPLED_ELEMENTS).filter(showsPointer).drop(2).some(Boolean))
    return false;
  const words = wordsIn(element, LONGEST_NAME);
  const isWhole = words.length <= LONGEST_NAME && element.localName !== 'tr' && !holdsControls(element);
  const onlyWraps =
    !isWhole && words === wordsIn(element.querySelector('a[href], button') ?? document.head, LONGEST_NAME);
  const isBackdrop = !isWhole && !context.hasPointer && element.clientHeight > innerHeight / 2;
  if (!onlyWraps && !isBackdrop) place(writer, element, 'clickable', context, !isWhole);
  return isWhole;
}

/** Pages hide a checkbox and style its label, so the label stands for it. */
function writeLabel(writer: LineWriter, label: HTMLLabelElement, control: HTMLElement, context: Context): false {
  if (isToggle(control) && labelsOf(control).find(isRendered) === label) {
    place(writer, control, controlRoleOf(control) ?? control.type, context, false, '', label);
  }
  const isNamed = !is(control, '[aria-label], [aria-labelledby]') && controlRoleOf(control) !== undefined;
  context.inLabel = isNamed && (isToggle(control) || isRendered(control));
  return false;
}

function writeImage(writer: LineWriter, image: HTMLImageElement, context: Context): void {
  const alt = tidy(image.alt);
  if (alt && !context.inLabel) writeWords(writer, ` (image: ${alt}) `, image, context);
  const map = image.useMap && document.querySelector(`map[name="${CSS.escape(image.useMap.slice(1))}"]`);
  for (const area of map ? map.querySelectorAll('area[href]') : [])
    place(writer, area, 'link', context, false, '', image);
}

function writeFrame(writer: LineWriter, frame: Element, context: Context): boolean {
  const { region } = context;
  if (region.isShut || frame.clientWidth < 5 || frame.clientHeight < 5) return true;
  const shown = intersection(boxOf(frame), region.clip);
  const { inward } = frameSpace(frame);
  const [from, to] = [inward({ x: shown.left, y: shown.top }), inward({ x: shown.right, y: shown.bottom })];
  writer.end();
  const line = writer.write('', region.inView, { ...context, element: frame });
  line.frameClip = { left: from.x, top: from.y, right: to.x, bottom: to.y };
  writer.end();
  return true;
}

function place(
  writer: LineWriter,
  element: Element,
  role: string,
  context: Context,
  holdsText: boolean,
  remark = '',
  drawnAs = element,
): void {
  const { region, onTop } = context;
  const isHidden = region.isShut || (region.isTransparent && !OPAQUE.has(element.localName));
  const name = role === 'scrollable' ? tidy(element.ariaLabel ?? '') : nameOf(element);
  const inView = isInView(drawnAs, region);
  const control = { element, role, name, inView, onTop, holdsText, remark: remark || (isHidden ? 'hidden' : '') };
  writer.controls.push(control);
  writer.write(control, inView, context);
}
