// Accessible names, computed as Chrome does for its own accessibility tree.
import { childrenOf, descendants, isFrame, referencedBy } from '../dom.ts';
import { shorten, tidy } from '../text.ts';
import { controlRoleOf, isEditingHost } from './roles.ts';

const NAMED_BY_AUTHOR = new Set(['textbox', 'searchbox', 'combobox', 'listbox', 'slider', 'spinbutton']);
const SILENT = new Set(['script', 'style', 'noscript', 'template', 'input', 'select', 'textarea']);
const BUTTON_DEFAULTS: Record<string, string | undefined> = { submit: 'Submit', reset: 'Reset', button: '' };

export function generatedText(element: Element, pseudo: '::before' | '::after'): string {
  const { content } = getComputedStyle(element, pseudo);
  return content.match(/"((?:[^"\\]|\\.)*)"$/)?.[1]?.replace(/\\a ?/g, ' ') ?? '';
}

function alternativeOf(element: Element): string | null | undefined {
  if (element instanceof SVGElement) return element.querySelector(':scope > title')?.textContent;
  return element.localName === 'img' || element.localName === 'area' ? element.getAttribute('alt') : undefined;
}

interface Traversal {
  /** Text that is referred to counts even where it is hidden. */
  withHidden?: boolean;
  withGenerated?: boolean;
}

function contributionOf(element: Element, traversal: Traversal): string {
  if (SILENT.has(element.localName)) return '';
  const { display, visibility } = getComputedStyle(element);
  const isHidden = display === 'none' || visibility !== 'visible' || element.ariaHidden === 'true';
  if (isHidden && !traversal.withHidden) return '';
  const given = element.getAttribute('aria-label')?.trim() || alternativeOf(element);
  if (given) return ` ${given} `;
  const content = contentOf(element, traversal);
  const text = content.trim() || given === '' ? content : content + (element.getAttribute('title') ?? '');
  return (display === 'inline' || display === 'contents') && element.localName !== 'br' ? text : ` ${text} `;
}

function contentOf(element: Element, traversal: Traversal = {}): string {
  let text = '';
  for (const child of childrenOf(element)) {
    if (child instanceof Text) text += child.data;
    else if (child instanceof Element) text += contributionOf(child, traversal);
  }
  if (!traversal.withGenerated) return text;
  return generatedText(element, '::before') + text + generatedText(element, '::after');
}

function textOfLabels(labels: Element[]): string {
  const textOf = (label: Element): string =>
    label.getAttribute('aria-label') ||
    alternativeOf(label) ||
    contentOf(label, { withHidden: !label.checkVisibility() });
  return tidy(labels.map(textOf).join(' '));
}

/** An element's own `labels` searches the whole tree, which makes a page of many fields quadratic. */
const labelsByRoot = new Map<Node, Map<Element | null, HTMLLabelElement[]>>();

export function labelsOf(element: Element): HTMLLabelElement[] {
  if (!('labels' in element)) return [];
  const root = element.getRootNode() as Document | ShadowRoot | Element;
  // The page cannot change before the current task ends.
  if (labelsByRoot.size === 0) queueMicrotask(() => labelsByRoot.clear());
  const labels = labelsByRoot.get(root) ?? Map.groupBy(root.querySelectorAll('label'), ({ control }) => control);
  labelsByRoot.set(root, labels);
  return labels.get(element) ?? [];
}

function ownNameOf(element: Element): string {
  if (element instanceof HTMLInputElement) {
    if (element.type === 'image') return element.alt || element.value || element.title || 'Submit';
    return element.type in BUTTON_DEFAULTS
      ? (element.getAttribute('value') ?? BUTTON_DEFAULTS[element.type] ?? '')
      : '';
  }
  if (element instanceof HTMLOptionElement) return element.label;
  if (NAMED_BY_AUTHOR.has(controlRoleOf(element) ?? '') || isEditingHost(element) || isFrame(element)) return '';
  // Pseudo-elements are slow to query, so they are asked only when nothing else speaks.
  return alternativeOf(element) || tidy(contentOf(element)) || contentOf(element, { withGenerated: true });
}

export function nameOf(element: Element): string {
  const attribute = (name: string): string => tidy(element.getAttribute(name) ?? '');
  return (
    (element.hasAttribute('aria-labelledby') && textOfLabels(referencedBy(element, 'aria-labelledby'))) ||
    attribute('aria-label') ||
    textOfLabels(labelsOf(element)) ||
    tidy(ownNameOf(element)) ||
    attribute('title') ||
    attribute('placeholder') ||
    attribute('aria-placeholder') ||
    attribute('data-placeholder')
  );
}

const ICON_CLASS =
  /(?:^|\s)(?:(?:icon|fa|bi|mdi|lucide|glyphicon|codicon)-(?!solid|regular|fw|lg)([\w-]+)|([\w-]+)-icon)/;

function clueIn(element: Element): string | undefined {
  const source = element.getAttribute(element.localName === 'use' ? 'href' : 'src');
  const icon = element.getAttribute('class')?.match(ICON_CLASS);
  const file = source?.startsWith('data:') ? undefined : source?.match(/([\w-]+)(?:\.\w+)?(?:\?.*)?$/)?.[1];
  return element.getAttribute('data-icon') ?? icon?.[1] ?? icon?.[2] ?? file;
}

/** A guess at what a nameless control is for. */
export function hintOf(element: Element): string {
  const attributes = ['name', 'data-testid', 'id', 'href', 'class'].map((name) => element.getAttribute(name));
  const clues = [element, ...descendants(element).take(8)].map(clueIn);
  const drawing = element.querySelector('svg') && (element.querySelector('svg')?.getAttribute('class') ?? 'icon');
  const hint = [...clues, ...attributes, drawing].find((clue) => clue && clue !== '#');
  return shorten(tidy(hint ?? ''), 30);
}
