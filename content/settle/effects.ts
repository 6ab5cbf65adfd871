// What happens in the document while an action is under way.
import { closest, descendants, is, lineage } from '../dom.ts';
import { labelOf } from '../see/refs.ts';
import { quote, tidy } from '../text.ts';

const MOST_RECORDED = 200;
const LONGEST_MESSAGE = 200;
const MOST_REMARKS = 8;
const EVENTS = ['invalid', 'input', 'focusin'];

const changed = new Set<Element>();
const messages = new Map<Node, string>();
const rejected = new Set<HTMLInputElement>();
let hasChanged = false;

function noteMessage(node: Node): void {
  const element = node instanceof Element ? node : node.parentElement;
  if (messages.size >= MOST_RECORDED || !element?.checkVisibility() || (element as HTMLElement).isContentEditable)
    return;
  const isShort = (node.textContent?.length ?? 0) <= LONGEST_MESSAGE;
  const isAnnounced = closest(element, '[role=alert], [role=status], [aria-live], [class*=toast], [class*=snackbar]');
  if (isShort && isAnnounced)
    messages.set(node, tidy(node instanceof HTMLElement ? node.innerText : (node.textContent ?? '')));
}

const observer = new MutationObserver((records) => {
  // The highlight comes and goes as a child of the root.
  hasChanged ||= records.some(({ type, target }) => type !== 'childList' || target !== document.documentElement);
  for (const { type, target, addedNodes } of records.slice(0, MOST_RECORDED)) {
    for (const node of type === 'childList' ? addedNodes : [target]) {
      const element = node instanceof Element ? node : node.parentElement;
      if (!element || element.localName === 'errand-highlight') continue;
      if (changed.size < MOST_RECORDED && (type !== 'attributes' || element.childElementCount < 5))
        changed.add(element);
      if (type === 'childList') noteMessage(node);
    }
  }
});

function noteEvent({ type, target }: Event): void {
  if (type === 'invalid') rejected.add(target as HTMLInputElement);
  // A click on a field has done its job once the field has the focus.
  hasChanged ||= type !== 'focusin' || is(target as Element, ':read-write, select');
}

export function startRecording(): void {
  stopRecording();
  observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
  for (const type of EVENTS) addEventListener(type, noteEvent, true);
}

export function stopRecording(): void {
  observer.disconnect();
  for (const type of EVENTS) removeEventListener(type, noteEvent, true);
  for (const record of [changed, messages, rejected]) record.clear();
  hasChanged = false;
}

export function hasHadEffect(): boolean {
  return hasChanged;
}

/** The elements that changed, with what is around and inside them, so that a look reaches them out of view. */
export function changedElements(): Set<Element> {
  return new Set([...changed].flatMap((element) => [...lineage(element), ...descendants(element).take(30)]));
}

/** Ends the action. What changed is kept for the look that follows. */
export function remarks(): string[] {
  observer.disconnect();
  const invalid = [...rejected].filter(({ validationMessage }) => validationMessage);
  const passing = [...messages].filter(([node, text]) => text && !node.isConnected).map(([, text]) => text);
  return [
    ...invalid.map((field) => `The form rejects ${labelOf(field)}: ${tidy(field.validationMessage)}`),
    ...[...new Set(passing)].map((text) => `Shown for a moment: ${quote(text, LONGEST_MESSAGE)}`),
  ].slice(0, MOST_REMARKS);
}
