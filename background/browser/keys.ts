// Key definitions for a US layout, as the debugger wants them.
import { ValidationError } from '../../shared/errors.ts';

export interface Key {
  key: string;
  code: string;
  keyCode: number;
  text?: string;
  needsShift?: boolean;
}

export interface Chord {
  modifiers: Key[];
  key: Key;
}

export const MODIFIER_BITS: Record<string, number | undefined> = { Alt: 1, Control: 2, Meta: 4, Shift: 8 };

const KEY_CODES = {
  ...{ Backspace: 8, Tab: 9, Enter: 13, Shift: 16, Control: 17, Alt: 18, CapsLock: 20, Escape: 27, Meta: 91 },
  ...{ PageUp: 33, PageDown: 34, End: 35, Home: 36, Insert: 45, Delete: 46, ContextMenu: 93 },
  ...{ ArrowLeft: 37, ArrowUp: 38, ArrowRight: 39, ArrowDown: 40 },
  ...Object.fromEntries(Array.from({ length: 12 }, (_, index) => [`F${index + 1}`, 112 + index])),
};

const ALIASES = new Map(
  Object.entries({
    ...{ ctrl: 'Control', cmd: 'Meta', command: 'Meta', option: 'Alt', esc: 'Escape', return: 'Enter', del: 'Delete' },
    ...{ up: 'ArrowUp', down: 'ArrowDown', left: 'ArrowLeft', right: 'ArrowRight', space: ' ', plus: '+' },
  }),
);

/** The plain and the shifted character of each key that is no letter. */
const SYMBOLS: [characters: string, code: string, keyCode: number][] = [
  ...[...')!@#$%^&*('].map((shifted, digit): [string, string, number] => [
    digit + shifted,
    `Digit${digit}`,
    48 + digit,
  ]),
  [' ', 'Space', 32],
  [';:', 'Semicolon', 186],
  ['=+', 'Equal', 187],
  [',<', 'Comma', 188],
  ['-_', 'Minus', 189],
  ['.>', 'Period', 190],
  ['/?', 'Slash', 191],
  ['`~', 'Backquote', 192],
  ['[{', 'BracketLeft', 219],
  ['\\|', 'Backslash', 220],
  [']}', 'BracketRight', 221],
  ['\'"', 'Quote', 222],
];

export function keyForCharacter(text: string): Key {
  const upper = text.toUpperCase();
  if (/^[a-z]$/i.test(text))
    return { key: text, text, code: `Key${upper}`, keyCode: upper.charCodeAt(0), needsShift: text === upper };
  const [characters = '', code = '', keyCode = 0] = SYMBOLS.find(([pair]) => pair.includes(text)) ?? [];
  return { key: text, text, code, keyCode, needsShift: characters[1] === text };
}

function keyNamed(given: string): Key {
  const name = ALIASES.get(given.toLowerCase()) ?? given;
  if ([...name].length === 1) return keyForCharacter(name);
  const [key, keyCode] = Object.entries(KEY_CODES).find(([known]) => known.toLowerCase() === name.toLowerCase()) ?? [];
  if (!key || !keyCode) {
    throw new ValidationError(
      `${JSON.stringify(given)} is not a key. Write one such as Enter, ArrowDown or Control+A; use fill for text.`,
    );
  }
  return { key, keyCode, code: MODIFIER_BITS[key] ? `${key}Left` : key, text: key === 'Enter' ? '\r' : undefined };
}

/** Reads "Control+Shift+K". In a shortcut, a capital letter does not mean Shift. */
export function parseChord(written: string): Chord {
  const names = written.split(/(?<=.)\+(?=.)/).map((name) => name.trim() || name);
  const modifiers = names.slice(0, -1).map(keyNamed);
  const stray = modifiers.find(({ key }) => !MODIFIER_BITS[key]);
  if (stray)
    throw new ValidationError(
      `${stray.key} is not a modifier. Press one key at a time, with Control, Shift, Alt or Meta.`,
    );
  const key = keyNamed(names.at(-1) ?? '');
  if (modifiers.length === 0 || !key.text || key.key === 'Enter') return { modifiers, key };
  const hasShift = modifiers.some((modifier) => modifier.key === 'Shift');
  const shifted = SYMBOLS.find(([pair]) => pair[0] === key.text)?.[0][1] ?? key.text.toUpperCase();
  return { modifiers, key: keyForCharacter(hasShift ? shifted : key.text.toLowerCase()) };
}

export function nameOfChord({ modifiers, key }: Chord): string {
  return [...modifiers, key].map((one) => (one.key === ' ' ? 'Space' : one.key)).join('+');
}
