// How lines and controls are written. SNAPSHOT_LEGEND explains this to the model.

import { CONTROL_END, CONTROL_START, LINK_START } from '../../shared/page-protocol.ts';
import { is } from '../dom.ts';
import type { Draft, Placed } from './line-writer.ts';
import { refOf } from './refs.ts';
import { isRoleWord } from './roles.ts';
import { addressOf } from './rows.ts';
import { detailOf } from './states.ts';

export type Notation = (control: Placed) => string;

export function inline(inFull: boolean): Notation {
  return (control) => {
    const { element, role, holdsText, remark } = control;
    const isNamedByContent = holdsText && !is(element, '[aria-label], [aria-labelledby]');
    const name = isNamedByContent && (role === 'clickable' || control.name.length > 80) ? '' : control.name;
    const isEvident = role === 'link' && name && !isRoleWord(name.split(' ', 1)[0] ?? '');
    const words = isEvident ? name : `${role}${name && ` ${name}`}`;
    return `${CONTROL_START}${refOf(element)} ${words}${detailOf(control, { inFull, holdsText, remark })}${CONTROL_END}`;
  };
}

export const markdown: Notation = (control) => {
  const { element, role, name, holdsText, remark } = control;
  if (holdsText || remark === 'hidden') return '';
  if (role === 'clickable') return name;
  if (role !== 'link') return ` (${role}${name && ` ${name}`}${detailOf(control, { inFull: true, remark })}) `;
  const url = addressOf(element) && URL.parse(addressOf(element), element.baseURI)?.href;
  if (!url || !name || url.startsWith('data:')) return name;
  return `${LINK_START}${name.replace(/[[\]]/g, '\\$&')}](${url.replaceAll('(', '%28').replaceAll(')', '%29')})`;
};

export function textOf({ parts, prefix, keepsSpaces }: Draft, notation: Notation): string {
  let text = '';
  for (const part of parts) text += typeof part === 'string' ? part : notation(part);
  if (keepsSpaces) return text.trimEnd() && prefix + text.trimEnd();
  text = text.replace(/\s{2,}|[^\S ]/g, ' ').trim();
  // A table row may have nothing but empty cells.
  return /[^\s|]/.test(text) ? prefix + text : '';
}
