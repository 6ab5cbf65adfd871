// What each row would send, as far as that can be known before it runs.

import { cellText, type Table } from '../../../shared/sheets/table.ts';
import type { Workflow, WorkflowNode } from '../../../shared/workflow.ts';
import { mapStrings } from '../../tools/map-strings.ts';
import { datesAt } from '../../workflow/dates.ts';
import { fillIn, referencesIn } from '../../workflow/templates.ts';

/** A value that a step sends. `field` is the argument that it stands in, which decides how it is quoted. */
interface Sending {
  label: string;
  template: unknown;
  field?: string;
}

const isKnownEarly = (path: string): boolean => /^(?:input|date)\b/.test(path);

function sendingsOf({ id, config }: WorkflowNode<'TOOL'>, isOnPage: boolean): Sending[] {
  const { toolName, parameters = {} } = config;
  if (!isOnPage) return Object.entries(parameters).map(([label, template]) => ({ label, template, field: label }));
  const { elements, url, promptText } = parameters;
  const entries = (Array.isArray(elements) ? elements : [parameters]).flatMap(({ target, value, paths }): Sending[] => {
    // A choice that a row makes by name is shown as that row's input.
    if (target?.role === 'radio' && referencesIn(target.name).length > 0) return [];
    const [label, template] = [target?.name || id, value ?? paths];
    const row = referencesIn(target?.near).length > 0 ? [{ label: `${label} (row)`, template: target.near }] : [];
    return template === undefined ? row : [...row, { label, template }];
  });
  if (referencesIn(url).length > 0) entries.push({ label: 'URL', template: url, field: 'url' });
  if (toolName === 'handle_dialog' && promptText) entries.push({ label: 'Dialog', template: promptText });
  return entries;
}

/** What a row has yet to read or work out stays as its reference. */
function textOf({ template, field }: Sending, names: Record<string, unknown>): string {
  const known = mapStrings(template, (text) =>
    text.replace(/\{\{ ?([^{}]*?) ?\}\}/g, (whole, path) => (isKnownEarly(path) ? whole : `‹${path}›`)),
  );
  try {
    return [fillIn(known, names, field)].flat().map(cellText).join(', ');
  } catch {
    return cellText(known);
  }
}

/** A column for each field that is filled, fixed values too, and for each input that is used in some other way. */
export function rehearsalOf(
  { nodes }: Workflow,
  inputs: Record<string, unknown>[],
  usesPage: (tool: string) => boolean,
): Table {
  const sent = nodes.flatMap((node) => (node.type === 'TOOL' ? sendingsOf(node, usesPage(node.config.toolName)) : []));
  const shown = referencesIn(sent.map(({ template }) => template));
  const others = Object.keys(inputs[0] ?? {})
    .filter((name) => !shown.includes(`input.${name}`))
    .map((name) => ({ label: name, template: `{{input.${name}}}` }));
  const columns = new Map<string, Sending>();
  for (const sending of [...sent, ...others]) {
    let label = sending.label;
    for (let count = 2; columns.has(label); count++) label = `${sending.label} ${count}`;
    columns.set(label, sending);
  }
  const date = datesAt(Date.now());
  const rows = inputs.map((input) =>
    Object.fromEntries([...columns].map(([label, sending]) => [label, textOf(sending, { input, date })])),
  );
  return { columns: [...columns.keys()], rows };
}
