import { RefusedError } from '../../shared/errors.ts';
import { descendants } from '../dom.ts';
import { labelsOf } from './names.ts';

export const MASK = '••••';

const SENSITIVE_PURPOSE = /password|one-time-code|cc-(?:number|csc)/;
const SENSITIVE_NAME =
  /passw(?:or)?d(?!.?hint)|(?:card|\bcc).?(?:number|num\b|no\b)|security.?code|verification.?code|one.?time.?(?:code|pass)|(?:\b|_)(?:cvv|cvc|csc|t?otp|2fa)2?(?:\b|_)|密码|卡号|验证码/i;

/** Once sensitive, always so: "Show password" turns the field into a plain one. */
const known = new WeakSet<Element>();

export function markSensitive(element: Element): void {
  known.add(element);
}

/** Whether the element's value is a password, a card number, a one-time code or a stored secret. */
export function isSensitive(element: Element): boolean {
  if (known.has(element)) return true;
  if (!(element instanceof HTMLInputElement) || !['password', 'text', 'tel', 'number'].includes(element.type))
    return false;
  const names = [element.name, element.id, element.ariaLabel, labelsOf(element)[0]?.textContent?.slice(0, 40)];
  const sensitive =
    element.type === 'password' ||
    SENSITIVE_PURPOSE.test(element.autocomplete) ||
    SENSITIVE_NAME.test(names.join(' ')) ||
    getComputedStyle(element).getPropertyValue('-webkit-text-security') !== 'none';
  if (sensitive) known.add(element);
  return sensitive;
}

export function sensitiveValues(): string[] {
  const fields = descendants(document.documentElement).filter((element) => element instanceof HTMLInputElement);
  return fields
    .filter((field) => field.value.length > 1 && isSensitive(field))
    .map(({ value }) => value)
    .toArray();
}

const CLASHES = {
  script: 'A secret was typed into this page, and a script could read it. Reload or leave the page first.',
  secret: 'This page was opened to a script, which could read a secret. Reload the page first.',
};
let reservedFor: keyof typeof CLASHES | undefined;

/** A script can encode a secret past any mask, or lie in wait for one, so a page gets one or the other. */
export function reserveFor(use: keyof typeof CLASHES): void {
  reservedFor ??= use;
  if (reservedFor !== use) throw new RefusedError(CLASHES[use]);
}
