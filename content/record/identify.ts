// What the user touched, in the terms that a replay finds it by.
import type { Identity } from '../../shared/page-protocol.ts';
import { descendants, lineage } from '../dom.ts';
import { survey } from '../see/look.ts';
import { groupOf } from '../see/radios.ts';
import { check, refOf } from '../see/refs.ts';
import { tidy } from '../text.ts';

export type On = <Type extends keyof WindowEventMap>(
  type: Type,
  listener: (target: HTMLElement, event: WindowEventMap[Type]) => void,
) => void;

export const isShown = (element: Element): boolean => element.checkVisibility({ visibilityProperty: true });

function controlsOfPage(): Set<Element> {
  const { controls } = survey({ scope: 'page' }).page;
  return new Set(controls.flatMap((one) => (one.role === 'scrollable' ? [] : one.element)));
}

export function identify(element: Element): { control: Element; identity: Identity } {
  const controls = controlsOfPage();
  const control = lineage(element).find((ancestor) => controls.has(ancestor)) ?? element;
  const identity = check(refOf(control));
  return { control, identity: identity.role === 'radio' ? { ...identity, group: groupOf(control) } : identity };
}

const ownWords = ({ childNodes }: Element): string =>
  tidy([...childNodes].map((node) => (node instanceof Text ? node.data : '')).join(''));

export function firstWorded(place: Element, isPassing: (element: Element) => boolean): Element | undefined {
  return [place, ...descendants(place).take(200)].find(
    (element) => isShown(element) && !isPassing(element) && (ownWords(element) || element.ariaLabel),
  );
}

/**
 * A place that the pointer went to, such as a menu's heading or a board's column. What it holds comes and goes, so it
 * is known by the first words in it that are not passing.
 */
export function identifyPlace(place: Element, isPassing: (element: Element) => boolean): Identity {
  const controls = controlsOfPage();
  const element = firstWorded(place, isPassing) ?? place;
  const control = lineage(element).find((ancestor) => ancestor.matches('a, button') && controls.has(ancestor));
  const identity = check(refOf(control ?? element));
  return control || !ownWords(element) ? identity : { ...identity, role: 'text', name: ownWords(element) };
}
