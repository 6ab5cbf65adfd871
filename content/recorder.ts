// Reports what the user does in this document, for as long as the worker keeps the port open.
import { type Identity, RECORDER_PORT } from '../shared/page-protocol.ts';
import type { Recorded } from '../shared/recording.ts';
import { describeSubject, inspectFocus } from './act/subject.ts';
import { watchDrags } from './record/drags.ts';
import { watchHovers } from './record/hovers.ts';
import { identify, type On } from './record/identify.ts';
import { watchSliders } from './record/sliders.ts';
import { isSensitive, MASK } from './see/sensitive.ts';

const REST_MS = 150;
const LONGEST_LOOK = 20_000;
const TYPED =
  'textarea, input:not([type=submit], [type=button], [type=image], [type=reset], [type=checkbox], [type=radio], [type=file])';
/** Using these is recorded by the value that they end up with. */
const SET = 'select, option, input[type=checkbox], input[type=radio], input[type=file]';

function enteredIn(field: HTMLElement): string {
  // A password is never recorded. The saved workflow takes a secret in its place.
  if (isSensitive(field)) return MASK;
  if (field instanceof HTMLSelectElement) return field.selectedOptions[0]?.label ?? '';
  if (field.matches(SET)) return String((field as HTMLInputElement).checked);
  return field.isContentEditable ? field.innerText.trim() : (field as HTMLInputElement).value;
}

function record(port: chrome.runtime.Port, signal: AbortSignal): void {
  const report = (recorded: Recorded): void => port.postMessage({ ...recorded, at: Date.now() });
  const on: On = (type, listener) =>
    addEventListener(type, (event) => event.isTrusted && listener(event.composedPath()[0] as HTMLElement, event), {
      capture: true,
      signal,
    });
  let typing: { field: HTMLElement; element: Identity } | undefined;
  let pressed: Recorded[] = [];
  let selected = '';
  const hoversFor = watchHovers(on);

  on('input', (field) => {
    if (field.matches('input[type=file]')) {
      const paths = [...((field as HTMLInputElement).files ?? [])].map(({ name }) => name);
      return report({ tool: 'attach_file', element: identify(field).identity, paths });
    }
    if (typing?.field !== field) typing = { field, element: identify(field).identity };
    report({ tool: 'fill', element: typing.element, value: enteredIn(field) });
  });

  const isSliding = watchSliders(on, (element, value) => report({ tool: 'fill', element, value }));

  function clickOn(target: HTMLElement): Recorded | undefined {
    if (target.isContentEditable || target.matches(`${TYPED}, ${SET}`) || target.closest('label')?.control)
      return undefined;
    const { control, identity } = identify(target);
    return { tool: 'click', element: identity, commit: describeSubject(control).commit !== undefined };
  }
  // What was pressed is worked out before the page reacts, and perhaps removes it.
  on('pointerdown', (target) => {
    selected = String(getSelection());
    pressed = [
      ...hoversFor(target).map((element): Recorded => ({ tool: 'hover', element })),
      clickOn(target) ?? [],
    ].flat();
  });
  watchDrags(on, (element, goal) => {
    if (isSliding()) return;
    for (const hover of pressed.splice(0)) if (hover.tool === 'hover') report(hover);
    report({ tool: 'drag_element', element, goal });
  });
  on('click', (target, { detail }) => {
    const hasSelected = detail === 1 && ![selected, ''].includes(String(getSelection()));
    if (hasSelected || isSliding()) return;
    // A click with no pointer is a key: on the control itself, or Enter in its form, which is recorded as that key.
    const byKey = detail === 0 && target.matches(':focus') && clickOn(target);
    for (const step of detail > 0 ? pressed : byKey ? [byKey] : [])
      if (detail !== 2) report(step);
      else if (step.tool === 'click') report({ ...step, dblClick: true });
    pressed = [];
  });
  on('keydown', (target, { key, isComposing, ctrlKey, metaKey }) => {
    const sends = key === 'Enter' && (ctrlKey || metaKey || (target.matches(TYPED) && target.localName === 'input'));
    if (isComposing || !(sends || key === 'Escape')) return;
    const chord = `${ctrlKey ? 'Control+' : ''}${metaKey ? 'Meta+' : ''}${key}`;
    report({ tool: 'press_key', key: chord, commit: inspectFocus(chord).commit !== undefined });
  });

  if (window !== top) return;
  let resting: ReturnType<typeof setTimeout> | undefined;
  const look = (): void => {
    resting = undefined;
    if (!signal.aborted) report({ tool: 'look', text: (document.body?.innerText ?? '').slice(0, LONGEST_LOOK) });
  };
  const observer = new MutationObserver(() => {
    if (!resting) resting = setTimeout(look, REST_MS);
  });
  observer.observe(document, { subtree: true, childList: true, characterData: true });
  signal.addEventListener('abort', () => observer.disconnect());
  look();
}

if (!Reflect.get(globalThis, 'errandRecorder')) {
  const port = chrome.runtime.connect({ name: RECORDER_PORT });
  const ended = new AbortController();
  const end = (): void => {
    ended.abort();
    Reflect.set(globalThis, 'errandRecorder', false);
  };
  Reflect.set(globalThis, 'errandRecorder', true);
  port.onDisconnect.addListener(end);
  addEventListener('pagehide', end, { signal: ended.signal });
  record(port, ended.signal);
}
