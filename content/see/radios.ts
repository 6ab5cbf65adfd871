import type { Identity } from '../../shared/page-protocol.ts';
import { closest } from '../dom.ts';
import { tidy } from '../text.ts';
import { nameOf } from './names.ts';

export const RADIO = 'input[type=radio], [role=radio]';

export function holdsOtherGroup(block: Element, radio: Element): boolean {
  return [...block.querySelectorAll(RADIO)].some((other) => other.getAttribute('name') !== radio.getAttribute('name'));
}

export function groupOf(radio: Element): Identity['group'] {
  const name = radio.getAttribute('name') ?? '';
  const box = closest(radio, '[role=radiogroup], fieldset');
  // The legend of a box with several groups names none of them.
  const isOwn = box && !holdsOtherGroup(box, radio);
  const isNamed = box?.matches('[aria-label], [aria-labelledby]');
  const label = isOwn ? (isNamed ? nameOf(box) : tidy(box.querySelector('legend')?.textContent ?? '')) : '';
  return name || label ? { name, label } : undefined;
}
