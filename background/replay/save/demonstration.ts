// A recording has no request to say which values are the user's own, so all that they entered or chose is.
import type { Entry, Step } from '../../../shared/entries.ts';
import type { Identity } from '../../../shared/page-protocol.ts';
import { opensRecord } from './addresses.ts';
import { servesRow } from './row-controls.ts';
import type { Inputs } from './values.ts';

const SEARCH = /search|filter|find|搜索|筛选|查找/i;

const elementOf = ({ trace }: Step): Identity | undefined => Object.values(trace?.elements ?? {})[0];

function isSearch(step: Step): boolean {
  const element = elementOf(step);
  return element !== undefined && SEARCH.test(`${element.role} ${element.name}`);
}

/** What a step gave a value to. The radio buttons of a group are one field. */
function fieldOf(step: Step): string | undefined {
  const element = elementOf(step);
  if (step.commit || !element || !['fill', 'click'].includes(step.tool)) return undefined;
  if (element.group) return JSON.stringify(element.group);
  // Each search is for something else, and corrects nothing.
  if (isSearch(step)) return undefined;
  return step.tool === 'fill' && (element.row || !element.hasTwins) ? JSON.stringify(element) : undefined;
}

/**
 * A field that the user went back to has its last value both times, or the correction would be an input of its own, and
 * overwrite every row's. The first visit stays, as the fields in between may depend on it.
 */
export function withCorrections(steps: Entry<Step>[]): Entry<Step>[] {
  const latest = new Map<string, Step>();
  const corrected = steps.toReversed().flatMap((step, at, reversed) => {
    const [field, next] = [fieldOf(step), reversed[at - 1]];
    const last = field && latest.get(field);
    if (!field) latest.clear();
    else if (!last) latest.set(field, step);
    if (!last) return step;
    return next && fieldOf(next) === field ? [] : { ...step, args: last.args, trace: last.trace };
  });
  return corrected.reverse();
}

/** The texts that tell the record which a click chose from the others: its row's, or its link's. */
function recordOf(step: Step): string[] {
  const { role, name = '', row, group } = elementOf(step) ?? {};
  if (step.tool !== 'click' || group || !row) return [];
  if (servesRow(elementOf(step))) return row;
  return role === 'link' && !step.commit && opensRecord(step.trace) ? [name] : [];
}

/** The one row that a search left was chosen by that search. */
function isOnlyResult(step: Step, before: Step[]): boolean {
  const element = elementOf(step);
  return servesRow(element) && !element?.hasTwins && before.some(isSearch);
}

/** What the user entered, and each record that they chose in another way than by something that they entered. */
export function givenIn(steps: Step[]): string[] {
  const entered: string[] = steps.flatMap((step) => {
    const { value = [], paths = [], promptText = [] } = Object(step.args);
    return ['checkbox', 'radio'].includes(elementOf(step)?.role ?? '') ? [] : [value, paths, promptText].flat();
  });
  const records = steps.flatMap((step, at) => {
    const texts = recordOf(step);
    const isFound = texts.some((text) => entered.includes(text)) || isOnlyResult(step, steps.slice(0, at));
    return isFound ? [] : texts.slice(0, 1);
  });
  return [...entered, ...new Set(records)];
}

/** What stands for an argument of a step that picked a record or a radio button, or set a box. */
export function choiceIn(step: Step, key: string, value: string, inputs: Inputs): string | undefined {
  const { role, name = '', group, hasTwins } = elementOf(step) ?? {};
  if (group && key === 'name') return inputs.choiceFor(group.label || group.name, value);
  if (key === 'name' && !servesRow(elementOf(step)) && recordOf(step).length > 0)
    return inputs.referenceFor(value, 'row');
  // The question that tells the group from others is the page's, whatever was typed.
  if (key === 'near' && value === group?.label) return value;
  if (key !== 'value' || !/^(?:true|false)$/.test(value)) return undefined;
  if (group) return value;
  return role === 'checkbox' && !hasTwins ? inputs.choiceFor(name, value === 'true') : undefined;
}
