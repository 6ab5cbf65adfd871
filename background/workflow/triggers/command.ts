import JSON5 from 'json5';
import { commandOf } from '../../../shared/command-name.ts';
import { messageOf, ValidationError } from '../../../shared/errors.ts';
import type { SavedWorkflow } from '../../../shared/workflow.ts';
import type { WorkflowLibrary } from '../workflow-library.ts';

function inputFrom(text: string, names: string[]): Record<string, unknown> {
  if (!text) return {};
  if (text.startsWith('{')) {
    try {
      return JSON5.parse(text);
    } catch (error) {
      throw new ValidationError(`The input is not valid JSON: ${messageOf(error)}`);
    }
  }
  const [before, ...pairs] = text.split(/(?:^|\s+)([\p{L}\d_]+)=/u);
  if (before && names[0]) return { [names[0]]: text };
  if (before) throw new ValidationError('This workflow takes no input.');
  return Object.fromEntries(
    pairs.flatMap((name, index) => (index % 2 ? [] : [[name, pairs[index + 1]?.replace(/^"(.*)"$/s, '$1')]])),
  );
}

/** Reads `/name`, followed by JSON, by `a=1 b=two words`, or by the text of the first input. */
export function readCommand(
  message: string,
  library: WorkflowLibrary,
): { saved: SavedWorkflow; input: Record<string, unknown> } | undefined {
  const [, command, rest = ''] = /^\/([\p{L}\d-]+)(?:\s+(.*))?$/su.exec(message) ?? [];
  const saved = library.all().find(({ workflow }) => commandOf(workflow.name) === command?.toLowerCase());
  return saved && { saved, input: inputFrom(rest.trim(), Object.keys(saved.workflow.inputs?.properties ?? {})) };
}
