import type { Step } from './entries.ts';
import { shortened } from './tokens.ts';

const LONGEST_VALUE = 60;

const say = (key: string, ...parts: string[]): string => chrome.i18n.getMessage(`say_${key}`, parts);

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
  if (typeof given !== 'object') return say('element', plain(given));
  const { role, name, near } = Object(given);
  return [role, name && quoted(name), near && say('near', quoted(near))].filter(Boolean).join(' ') || say('field');
}

type Args = Record<string, unknown>;
const subject = ({ target, uid }: Args): string => elementOf(target ?? uid);
const entry = (args: Args): string => say('entry', subject(args), quoted(args.value));

const SENTENCES: Record<string, (args: Args) => string> = {
  navigate_page: ({ url, type }) =>
    url ? say('open', plain(url)) : ['back', 'forward', 'reload'].includes(String(type)) ? say(String(type)) : '',
  new_page: ({ url }) => say('newTab', plain(url)),
  click: (args) => say(args.dblClick ? 'doubleClick' : 'click', subject(args)),
  hover: (args) => say('hover', subject(args)),
  fill: (args) => say('fill', entry(args)),
  fill_form({ elements, submit }) {
    const filling = say(
      'fill',
      Array.isArray(elements) ? elements.map((one) => entry(Object(one))).join(', ') : plain(elements),
    );
    return submit ? say('thenClick', filling, elementOf(submit)) : filling;
  },
  press_key: ({ key }) => say('press', plain(key)),
  drag_element: ({ from_uid, to_uid }) => say('drag', elementOf(from_uid), elementOf(to_uid)),
  attach_file: (args) => say('upload', quoted(args.paths), subject(args)),
  handle_dialog: ({ accept, promptText }) =>
    promptText ? say('answerDialog', quoted(promptText)) : say(accept ? 'acceptDialog' : 'dismissDialog'),
  evaluate_script: ({ script }) => say('script', plain(script)),
};

/** A call in one sentence of the browser's language, for a person who is to approve it or to know what became of it. */
export function sentenceOf({ tool, args }: Pick<Step, 'tool' | 'args'>): string {
  const given: Args = Object(args ?? {});
  const own = Object.hasOwn(SENTENCES, tool) ? SENTENCES[tool]?.(given) : undefined;
  return own || say('use', Object.keys(given).length > 0 ? `${tool} ${plain(given)}` : tool);
}
