// Putting a value into each kind of field, and making sure that it is there.
import { RefusedError, ValidationError } from '../../shared/errors.ts';
import type { Field, Options, Reading } from '../../shared/page-protocol.ts';
import type { Action } from './action.ts';
import { DetachedError, ignoring, PageGoneError } from './errors.ts';
import type { Frame } from './frame.ts';
import { breakParagraph, insertAsTyped, pressChord, typeCharacter } from './keyboard.ts';
import { parseChord } from './keys.ts';
import { press } from './pointer.ts';
import { defuse } from './uids.ts';

/** Longer text is inserted, and only its last character is typed. */
const MOST_KEYS = 60;
const MOST_SLIDER_STEPS = 500;
const TRUTH = new Map(
  ['true', 'on', 'yes', 'checked', '1', 'false', 'off', 'no', 'unchecked', '0'].map((word, index) => [word, index < 5]),
);

function quote(text: string): string {
  return JSON.stringify(defuse(text.length > 120 ? `${text.slice(0, 120)}…` : text));
}

/** One value on its way into one field. */
export class Filling {
  #ref: number;
  #expected: string;
  #hasRetyped = false;
  #mustLeave = false;
  /** How a combobox's suggestions were dealt with. */
  #choice?: 'picked' | 'open';
  #lastReading?: Reading;

  constructor(
    private readonly action: Action,
    private readonly frame: Frame,
    readonly field: Field,
    private readonly value: string,
    private readonly isSecret = false,
  ) {
    this.#ref = field.ref;
    this.#expected = value;
  }

  /** `mayLeave` says that the page may be gone before `confirm` can read the field. */
  async enter(mayLeave = true): Promise<void> {
    const { kind, suggests, wantsKeys, isOneLine, label } = this.field;
    if (isOneLine && /[\r\n]/.test(this.value)) {
      throw new ValidationError(`${label} takes one line. Leave out the line break; to submit, use press_key.`);
    }
    if (kind === 'toggle') await this.#toggle();
    else if (kind === 'picker') await this.#pick();
    else if (kind === 'slider') await this.#slide();
    else if (kind === 'select' || kind === 'native')
      this.#expected = await this.frame.call('setValue', { ref: this.#ref, value: this.value });
    else await this.#type(wantsKeys);
    if (suggests && this.value) await this.#pickSuggestion();
    if (mayLeave) await this.#read().catch(ignoring(PageGoneError));
  }

  /** A page may rewrite a field as it loses the focus, so one that is about to be submitted is read after that. */
  async leave({ isLast = true } = {}): Promise<void> {
    this.#mustLeave = this.field.kind === 'text' && this.field.isOneLine && !this.field.suggests;
    if (this.#mustLeave && isLast) await this.frame.call('blur').catch(ignoring(PageGoneError));
  }

  /** Confirms each in turn, with one message for all the fields of a frame until one has to be typed again. */
  static async confirmAll(fillings: Filling[]): Promise<string[]> {
    const retypings = (): number => fillings.filter((filling) => filling.#hasRetyped).length;
    const before = retypings();
    const readings = new Map<Filling, Reading | undefined>();
    for (const own of Map.groupBy(fillings, ({ frame }) => frame.documentId).values()) {
      const requests = own.map((filling) => ({ ref: filling.#ref, expected: filling.#expected }));
      const read = await own[0]?.frame.call('readAll', requests).catch(ignoring(PageGoneError, RefusedError));
      for (const [index, filling] of own.entries()) readings.set(filling, read?.[index]);
    }
    const held: string[] = [];
    for (const filling of fillings) {
      if (!readings.get(filling)?.matches) readings.clear();
      held.push(await filling.confirm(readings.get(filling)));
    }
    // Typing one field again may have changed another that was already confirmed.
    return fillings.length > 1 && retypings() > before ? Filling.confirmAll(fillings) : held;
  }

  /** Call once the page has settled. Returns what the field holds, in words, and throws if that is not the value. */
  async confirm(known?: Reading): Promise<string> {
    const { kind, label } = this.field;
    // A field may do its job at once and take the page with it, as a language menu does.
    const reading = known ?? (await this.#read().catch(ignoring(PageGoneError, RefusedError))) ?? this.#lastReading;
    if (this.#choice === 'picked' && !(await this.#hasLostChoice(reading)))
      return `${label}: picked ${quote(this.value)}${reading?.value && !reading.matches ? `, and it holds ${quote(reading.value)}` : ''}`;
    if (!reading) return `${label}, and the page moved on before it could be read back`;
    if (reading.matches) {
      const held =
        kind === 'code'
          ? `the code${reading.isPartial ? ' (only the drawn lines could be checked)' : ''}`
          : quote(reading.value);
      if (reading.isGone) return `${label} = ${held} (the page then removed or replaced the field)`;
      return `${label} = ${held}${this.#choice === 'open' ? ' (no suggestion is picked yet: click one if the field needs it)' : ''}`;
    }
    if (!this.#hasRetyped && !reading.isGone && this.#choice !== 'picked' && (kind === 'text' || kind === 'rich')) {
      this.#hasRetyped = true;
      await this.#type(this.field.isOneLine && !this.field.wantsKeys, true);
      if (this.#mustLeave) await this.leave();
      await this.action.settle();
      return this.confirm();
    }
    throw new RefusedError(
      `${label} holds ${quote(reading.value)} instead of the value: the page changed or rejected it. Check what it accepts.`,
    );
  }

  /** A later field may reset a combobox that depends on it. */
  async #hasLostChoice(reading?: Reading): Promise<boolean> {
    if (!reading || reading.value || reading.isGone) return false;
    const now = await this.frame
      .call('options', { ref: this.#ref, label: this.value })
      .catch(ignoring(PageGoneError, RefusedError));
    return now?.isChosen === false;
  }

  async #read(): Promise<Reading> {
    this.#lastReading = await this.frame.call('read', { ref: this.#ref, expected: this.#expected });
    this.#ref = this.#lastReading.ref;
    return this.#lastReading;
  }

  #focus(): Promise<void> {
    return this.frame.call('focus', { ref: this.#ref, isSecret: this.isSecret, highlight: this.action.isVisible });
  }

  async #type(byKeys: boolean, isRetry = false): Promise<void> {
    const { connection } = this.action.tab;
    const { kind } = this.field;
    const text = this.value.replace(/\r\n?/g, '\n');
    await this.#focus();
    try {
      // An editor keeps its own selection, and may draw only part of its text.
      if (kind !== 'text') await pressChord(connection, parseChord('Control+A'));
      if (!text || (byKeys && (await this.#read()).value)) await pressChord(connection, parseChord('Backspace'));
      if (byKeys) await this.#typeKeys(text);
      else if (kind === 'rich' && !isRetry) await this.#typeParagraphs(text);
      else if (text) await insertAsTyped(connection, text);
    } catch (error) {
      if (!(error instanceof DetachedError) || kind !== 'text') throw error;
      // A password manager's menu opens with the focus, and throws the debugger out.
      await this.#focus();
      await this.frame.call('insertText', text);
    }
  }

  /** The keys go wherever the page moves the focus, as in a code that is split over boxes. */
  async #typeKeys(text: string): Promise<void> {
    const { connection } = this.action.tab;
    const characters = [...new Intl.Segmenter().segment(text)].map(({ segment }) => segment);
    const head = characters.length > MOST_KEYS ? characters.splice(0, characters.length - 1).join('') : '';
    if (head) await connection.send('Input.insertText', { text: head });
    for (const character of characters) {
      this.action.page.context.signal.throwIfAborted();
      await typeCharacter(connection, character);
      if (this.#hasRetyped || this.field.isSplit) await this.frame.call('settle', { ms: 50, expectsEffect: false });
    }
  }

  async #typeParagraphs(text: string): Promise<void> {
    const { connection } = this.action.tab;
    for (const [index, paragraph] of text.split('\n').entries()) {
      this.action.page.context.signal.throwIfAborted();
      if (index > 0) await breakParagraph(connection);
      if (paragraph) await connection.send('Input.insertText', { text: paragraph });
    }
  }

  async #toggle(): Promise<void> {
    const wanted = TRUTH.get(this.value.trim().toLowerCase());
    if (wanted === undefined) throw new ValidationError(`${this.field.label} takes true or false.`);
    this.#expected = String(wanted);
    const { matches, value } = await this.#read();
    if (matches) return;
    await press(this.action, { frame: this.frame, ref: this.#ref });
    if (value !== 'mixed') return;
    // A click takes a mixed box to either state, as the page likes.
    await this.action.settle();
    if ((await this.#read()).value === String(!wanted)) await press(this.action, { frame: this.frame, ref: this.#ref });
  }

  async #slide(): Promise<void> {
    const wanted = Number.parseFloat(this.value);
    if (Number.isNaN(wanted)) throw new ValidationError(`${this.field.label} takes a number.`);
    await this.#focus();
    let gap = wanted - Number((await this.#read()).value);
    for (let step = 0; gap && step < MOST_SLIDER_STEPS; step++) {
      await pressChord(this.action.tab.connection, parseChord(gap > 0 ? 'ArrowUp' : 'ArrowDown'));
      const before = Math.abs(gap);
      gap = wanted - Number((await this.#read()).value);
      if (Math.abs(gap) >= before) break;
    }
  }

  async #options(): Promise<Options> {
    await this.action.settle();
    return this.frame.call('options', { ref: this.#ref, label: this.value });
  }

  async #pick(): Promise<void> {
    if ((await this.#options()).labels.length === 0) await press(this.action, { frame: this.frame, ref: this.#ref });
    const { match, labels } = await this.#options();
    if (match === undefined) {
      const offer =
        labels.length > 0 ? `It has ${labels.map(quote).join(', ')}.` : 'It shows no options; look at the page.';
      throw new RefusedError(`${this.field.label} has no option ${quote(this.value)}. ${offer}`, 'value');
    }
    await press(this.action, { frame: this.frame, ref: match });
  }

  /** Only an exact suggestion is picked. */
  async #pickSuggestion(): Promise<void> {
    const { match, labels, isExpanded } = await this.#options();
    if (match !== undefined) return this.#takeSuggestion(match);
    if (labels.length > 0) this.#choice = 'open';
    if (labels.length > 0 || !isExpanded) return;
    // An open list with nothing in it: one that takes only its own options drops the text along with the focus.
    await this.frame.call('blur');
    await this.action.settle();
    if (!(await this.#read()).matches)
      throw new RefusedError(
        `${this.field.label} has no option ${quote(this.value)}. Fill in less to see what it has.`,
      );
    await this.#focus();
  }

  async #takeSuggestion(ref: number): Promise<void> {
    await press(this.action, { frame: this.frame, ref });
    this.#choice = 'picked';
    // A suggestion may lead to another page, or put its choice in the field's place.
    const after = await this.#options().catch(ignoring(PageGoneError, RefusedError));
    if (!after || after.isChosen) return;
    const { value } = await this.#read();
    if (!value || after.match !== undefined)
      throw new RefusedError(
        `The suggestion ${quote(this.value)} was clicked, but ${this.field.label} does not show it as chosen. Look at the page.`,
      );
  }
}
