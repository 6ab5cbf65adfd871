import type { Suggestion } from '../../shared/replay-api.ts';
import type { SavedWorkflow } from '../../shared/workflow.ts';
import { escapeRegExp } from './save/values.ts';

const LONGEST_REQUEST = 2000;
const squeezed = (text: string): string =>
  text
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/^please | ?[.!。]$/gi, '');

/** Takes each value up to the next of the template's own words, so a text of any shape is read in one pass. */
function inputIn(text: string, template: string): Record<string, string> | undefined {
  const [opening = '', ...rest] = squeezed(template).split(/\{\{input\.([^}]+)\}\}/);
  if (!text.toLowerCase().startsWith(opening.toLowerCase())) return undefined;
  const input: Record<string, string> = {};
  let remaining = text.slice(opening.length);
  for (let index = 0; index < rest.length; index += 2) {
    const words = new RegExp(`^(.+?)${escapeRegExp(rest[index + 1] ?? '')}${index + 2 >= rest.length ? '$' : ''}`, 'i');
    const [taken, value = ''] = words.exec(remaining) ?? [];
    if (!taken) return undefined;
    input[rest[index] ?? ''] = value;
    remaining = remaining.slice(taken.length);
  }
  return remaining ? undefined : input;
}

/** The saved workflow that was learnt from a request in the same words, with this one's values as its input. */
export function recognise(request: string, saved: SavedWorkflow[]): Suggestion | undefined {
  if (request.length > LONGEST_REQUEST) return undefined;
  for (const { id: workflowId, workflow } of saved) {
    const { name, learned } = workflow;
    const input = learned?.request ? inputIn(squeezed(request), learned.request) : undefined;
    if (learned && input) return { workflowId, name, input, ms: learned.ms, tokens: learned.tokens };
  }
  return undefined;
}
