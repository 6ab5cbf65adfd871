// What replay asks of a page to check a step.
import type { PageApi } from '../shared/page-protocol.ts';
import type { Placed } from './see/line-writer.ts';
import { survey } from './see/look.ts';
import { textOf } from './see/notation.ts';
import { elementOf, refOf } from './see/refs.ts';
import { shownValueOf } from './see/states.ts';
import { fold, tidy } from './text.ts';

export const isChosen: PageApi['isChosen'] = ({ ref, value }) => {
  const chosen = [...(elementOf(ref) as HTMLSelectElement).selectedOptions];
  const has = (wanted: string): boolean =>
    chosen.some((option) => option.value === wanted || fold(option.label) === fold(wanted));
  return has(value) || value.split(',').map(tidy).every(has);
};

export const words: PageApi['words'] = (withFields) => {
  const { lines } = survey({ scope: 'page' }).page;
  const wordsOf = ({ element, name, holdsText }: Placed): string =>
    ` ${holdsText ? '' : name} ${(withFields && shownValueOf(element)) || ''} `;
  const said = lines.filter(({ element }) => withFields || !(element as HTMLElement).isContentEditable);
  return {
    text: said.map((line) => textOf(line, wordsOf)).join('\n'),
    frames: lines.flatMap(({ element, frameClip }) => (frameClip ? refOf(element) : [])),
  };
};
