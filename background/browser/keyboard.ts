// Real keyboard input.
import type { BrowserConnection } from './connection.ts';
import { type Chord, type Key, keyForCharacter, MODIFIER_BITS } from './keys.ts';

const UNIDENTIFIED: Key = { key: 'Unidentified', code: '', keyCode: 0 };
const IS_MAC = navigator.userAgent.includes('Macintosh');
/** On macOS these shortcuts belong to the menu bar, which the debugger's keys never reach. */
const MAC_COMMANDS: Record<string, string | undefined> = {
  a: 'selectAll',
  c: 'copy',
  x: 'cut',
  v: 'paste',
  z: 'undo',
  Z: 'redo',
};

/** Models write Control+A on any system. */
function forThisSystem(chord: Chord): Chord & { commands?: string[] } {
  const command = MAC_COMMANDS[chord.key.key];
  const isShortcut = ({ key }: Key): boolean => key === 'Control' || key === 'Meta';
  if (!IS_MAC || !command || !chord.modifiers.some(isShortcut)) return chord;
  const modifiers = chord.modifiers.map((key) =>
    isShortcut(key) ? { key: 'Meta', code: 'MetaLeft', keyCode: 91 } : key,
  );
  return { key: chord.key, modifiers, commands: [command] };
}

export async function pressChord(connection: BrowserConnection, chord: Chord & { commands?: string[] }): Promise<void> {
  const { modifiers: held, key: main, commands } = { ...chord, ...forThisSystem(chord) };
  let modifiers = main.needsShift ? 8 : 0;
  const send = (type: 'keyDown' | 'rawKeyDown' | 'keyUp', { key, code, keyCode }: Key, more = {}): Promise<void> =>
    connection.send('Input.dispatchKeyEvent', { type, key, code, windowsVirtualKeyCode: keyCode, modifiers, ...more });
  const events = held.map((key) => {
    modifiers |= MODIFIER_BITS[key.key] ?? 0;
    return send('rawKeyDown', key);
  });
  const text = held.every(({ key }) => key === 'Shift') ? main.text : undefined;
  events.push(
    send(text ? 'keyDown' : 'rawKeyDown', main, { text, unmodifiedText: text, commands }),
    send('keyUp', main),
  );
  for (const key of held.toReversed()) {
    modifiers &= ~(MODIFIER_BITS[key.key] ?? 0);
    events.push(send('keyUp', key));
  }
  await Promise.all(events);
}

/** Starts a paragraph without the Enter key, which many editors take as "send". */
export function breakParagraph(connection: BrowserConnection): Promise<void> {
  return pressChord(connection, {
    modifiers: [],
    key: UNIDENTIFIED,
    commands: ['insertParagraph'],
  });
}

/** Inserts text whole, and releases its last key: many pages listen for that further up, and not for `input`. */
export async function insertAsTyped(connection: BrowserConnection, text: string): Promise<void> {
  const last = /[ -~]$/.exec(text)?.[0];
  const { key, code, keyCode } = last ? keyForCharacter(last) : UNIDENTIFIED;
  await connection.send('Input.insertText', { text });
  await connection.send('Input.dispatchKeyEvent', { type: 'keyUp', key, code, windowsVirtualKeyCode: keyCode });
}

export function typeCharacter(connection: BrowserConnection, character: string): Promise<void> {
  if (!/^[ -~]$/.test(character)) return connection.send('Input.insertText', { text: character });
  return pressChord(connection, { modifiers: [], key: keyForCharacter(character) });
}
