// The composed tree: the page as it is drawn, through shadow roots and slots.

const MAY_HOST = new Set(
  'article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span'.split(' '),
);

/** A form's fields hide its members of the same name, and "matches" is a plausible name. */
export function is(element: Element, selector: string): boolean {
  return Element.prototype.matches.call(element, selector);
}

export function shadowOf(element: Element): ShadowRoot | null {
  const tag = element.localName;
  const mayHost = (MAY_HOST.has(tag) || tag.includes('-')) && element instanceof HTMLElement;
  return mayHost ? chrome.dom.openOrClosedShadowRoot(element) : null;
}

/** Follows sibling pointers where it can, which is several times faster than iterating `childNodes`. */
export function childrenOf(element: Element): Node[] {
  const assigned = element.localName === 'slot' && (element as HTMLSlotElement).assignedNodes?.();
  if (assigned && assigned.length > 0) return assigned;
  const children: Node[] = [];
  for (let child = (shadowOf(element) ?? element).firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

function parentOf(element: Element): Element | null {
  const parent: unknown = Reflect.get(Node.prototype, 'parentNode', element);
  if (parent instanceof ShadowRoot) return parent.host;
  if (!(parent instanceof Element)) return null;
  // `assignedSlot` keeps the slots of a closed root to itself.
  const slots = shadowOf(parent)?.querySelectorAll('slot') ?? [];
  return [...slots].find((slot) => slot.assignedElements().includes(element)) ?? parent;
}

/** The element itself, and then its ancestors. */
export function* lineage(element: Element | null): Generator<Element, undefined> {
  for (let current = element; current; current = parentOf(current)) yield current;
}

export function* descendants(element: Element): Generator<Element, undefined> {
  for (const child of childrenOf(element)) {
    if (!(child instanceof Element)) continue;
    yield child;
    yield* descendants(child);
  }
}

export function contains(ancestor: Element, element: Element | null): boolean {
  return lineage(element).some((candidate) => candidate === ancestor);
}

export function closest(element: Element | null, selector: string): Element | undefined {
  return lineage(element).find((candidate) => is(candidate, selector));
}

function deepest(pick: (root: DocumentOrShadowRoot) => Element | null): Element | null {
  let element = pick(document);
  for (;;) {
    const root = element && shadowOf(element);
    const inner = root && pick(root);
    if (!inner || inner.getRootNode() !== root) return element;
    element = inner;
  }
}

export function elementAt(x: number, y: number): Element | null {
  return deepest((root) => root.elementFromPoint(x, y));
}

export function focusedElement(): Element | null {
  return deepest((root) => root.activeElement);
}

/** The elements that an attribute such as `aria-labelledby` lists by id. */
export function referencedBy(element: Element, attribute: string): Element[] {
  const ids = element.getAttribute(attribute)?.split(/\s+/) ?? [];
  return ids.flatMap((id) => (element.getRootNode() as Document | ShadowRoot).getElementById?.(id) ?? []);
}

export function isFrame(element: Element): boolean {
  return ['iframe', 'frame', 'object', 'embed'].includes(element.localName);
}

export function isRendered(element: Element): boolean {
  return element.checkVisibility({ visibilityProperty: true });
}
