// Calls in the browser's language, for a person who is to approve them or to know what became of them.

import type { Step, Trace } from './entries.ts';
import { shortened } from './tokens.ts';
import { unquoted } from './unquoted.ts';

const LONGEST_VALUE = 60;

/** `say` is for what is to be done, and `did` for what has been. */
type Tense = 'say' | 'did';
type Args = Record<string, unknown>;
type Call = Pick<Step, 'tool' | 'args' | 'trace' | 'action'>;

export const say = (key: string, ...parts: string[]): string => chrome.i18n.getMessage(`say_${key}`, parts);

/** A secret that Errand named itself has no name that the user would know. */
export const veiled = (text: string): string => text.replace(/\{\{secret:(?:typed|answer)-\w+\}\}/g, '••••');

/** A reference is shown as the name of what it stands for. */
export function plain(value: unknown): string {
  if (Array.isArray(value)) return value.map(plain).join(', ');
  if (value && typeof value === 'object')
    return `(${Object.entries(value)
      .map(([name, inner]) => `${name}: ${plain(inner)}`)
      .join(', ')})`;
  return shortened(veiled(String(value)).replace(/\s+/g, ' '), LONGEST_VALUE).replace(
    /\{\{ ?(?:input\.)?(.*?) ?\}\}/g,
    '‹$1›',
  );
}

export const quoted = (value: unknown): string =>
  /^\{\{[^{}]*\}\}$/.test(String(value)) ? plain(value) : `“${plain(value)}”`;

/** A control that the page's script has labelled for the model, as in `button "Pay"`. Its name is kept whole. */
export function controlOf(label: string): string {
  const name = /^[\w-]+ "(.*)"$/s.exec(label)?.[1];
  return name ? `“${name.replace(/\\(["\\])/g, '$1')}”` : say('unnamed', label);
}

function elementOf(given: unknown, known: Trace['elements']): string {
  const { role, name, near } = Object(typeof given === 'object' ? given : known[String(given)]);
  const control = name ? quoted(name) : role ? say('unnamed', plain(role)) : say('control');
  return near ? say('near', control, quoted(unquoted(String(near)))) : control;
}

/** Nothing for a tool that has no sentence of its own. */
function ownPhraseOf({ tool, args, trace }: Call, tense: Tense): string | undefined {
  const given: Args = Object(args ?? {});
  const tell = (key: string, ...parts: string[]): string => chrome.i18n.getMessage(`${tense}_${key}`, parts);
  const element = (named: unknown): string => elementOf(named, trace?.elements ?? {});
  const subject = ({ target, uid }: Args): string => element(target ?? uid);
  const entry = (field: Args): string => say('entry', subject(field), quoted(field.value));
  // What is to be approved is shown in full, and what is done, in brief.
  const address = (): string =>
    plain(tense === 'say' ? given.url : String(given.url).replace(/^https?:\/\/(?:www\.)?|\/?(?:[?#].*)?$/gs, ''));

  switch (tool) {
    case 'navigate_page':
      if (given.url) return tell('open', address());
      return ['back', 'forward', 'reload'].includes(String(given.type)) ? tell(String(given.type)) : undefined;
    case 'new_page':
      return tell('newTab', address());
    case 'click':
      return tell(given.dblClick ? 'doubleClick' : 'click', subject(given));
    case 'hover':
      return tell('hover', subject(given));
    case 'fill':
      return tell('fill', entry(given));
    case 'fill_form': {
      const fields: Args[] = [given.elements].flat().map(Object);
      const filling = tell('fill', fields.map(tense === 'say' ? entry : subject).join(', '));
      return given.submit ? tell('thenClick', filling, element(given.submit)) : filling;
    }
    case 'press_key':
      return tell('press', plain(given.key));
    case 'drag_element':
      return tell('drag', element(given.from_uid), element(given.to_uid));
    case 'attach_file':
      return tell('upload', quoted(given.paths), subject(given));
    case 'handle_dialog':
      if (given.promptText) return tell('answerDialog', quoted(given.promptText));
      return tell(given.accept ? 'acceptDialog' : 'dismissDialog');
    case 'evaluate_script':
      return tell('script', plain(given.script));
    default:
      return undefined;
  }
}

/** A uid means nothing to a person, so a call that has only those goes by what it was seen to aim at. */
export function phraseOf(call: Call, tense: Tense): string | undefined {
  const phrase = ownPhraseOf(call, tense);
  const isVague = phrase ? phrase.includes(say('control')) : tense === 'say' && call.tool === 'click_at';
  return isVague ? (call.action ?? phrase) : phrase;
}

export function sentenceOf(call: Call): string {
  const { tool, args } = call;
  return phraseOf(call, 'say') ?? say('use', Object.keys(args ?? {}).length > 0 ? `${tool} ${plain(args)}` : tool);
}
