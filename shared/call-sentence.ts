import type { Step } from './entries.ts';
import { shortened } from './tokens.ts';

const LONGEST_VALUE = 60;

/** A reference is shown as the name of what it stands for. */
function plain(value: unknown): string {
  if (Array.isArray(value)) return value.map(plain).join(', ');
  if (value && typeof value === 'object')
    return `(${Object.entries(value)
      .map(([name, inner]) => `${name}: ${plain(inner)}`)
      .join(', ')})`;
  return shortened(String(value).replace(/\s+/g, ' '), LONGEST_VALUE).replace(/\{\{ ?(?:input\.)?(.*?) ?\}\}/g, '‹$1›');
}

const quoted = (value: unknown): string =>
  /^\{\{[^{}]*\}\}$/.test(String(value)) ? plain(value) : `"${plain(value)}"`;

function elementOf(given: unknown): string {
  if (typeof given !== 'object') return `element ${plain(given)}`;
  const { role, name, near } = Object(given);
  return [role, name && quoted(name), near && `near ${quoted(near)}`].filter(Boolean).join(' ') || 'the field';
}

type Args = Record<string, unknown>;
const subject = ({ target, uid }: Args): string => elementOf(target ?? uid);
const entry = (args: Args): string => `${subject(args)} with ${quoted(args.value)}`;

const SENTENCES: Record<string, (args: Args) => string> = {
  navigate_page: ({ url, type }) => (url ? `Open ${plain(url)}` : type === 'reload' ? 'Reload' : `Go ${plain(type)}`),
  new_page: ({ url }) => `Open ${plain(url)} in a new tab`,
  click: (args) => `${args.dblClick ? 'Double-click' : 'Click'} ${subject(args)}`,
  hover: (args) => `Hover over ${subject(args)}`,
  fill: (args) => `Fill ${entry(args)}`,
  fill_form: ({ elements, submit }) =>
    `Fill ${Array.isArray(elements) ? elements.map((one) => entry(Object(one))).join(', ') : plain(elements)}${submit ? `, then click ${elementOf(submit)}` : ''}`,
  press_key: ({ key }) => `Press ${plain(key)}`,
  drag_element: ({ from_uid, to_uid }) => `Drag ${elementOf(from_uid)} onto ${elementOf(to_uid)}`,
  attach_file: (args) => `Upload ${quoted(args.paths)} to ${subject(args)}`,
  handle_dialog: ({ accept, promptText }) =>
    promptText ? `Answer the dialog with ${quoted(promptText)}` : `${accept ? 'Accept' : 'Dismiss'} the dialog`,
  evaluate_script: ({ script }) => `Run a script in the page: ${plain(script)}`,
};

/** A call in one English sentence, for a person who is to approve it or to know what became of it. */
export function sentenceOf({ tool, args }: Pick<Step, 'tool' | 'args'>): string {
  const given: Args = Object(args ?? {});
  const own = Object.hasOwn(SENTENCES, tool) ? SENTENCES[tool]?.(given) : undefined;
  return own ?? `Use ${tool}${Object.keys(given).length > 0 ? ` ${plain(given)}` : ''}`;
}
