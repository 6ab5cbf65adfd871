// What the worker asks of the content script in one document. A `ref` numbers an element within that document.

import type { Obstacle } from './errors.ts';
import type { ListApi } from './list-protocol.ts';
import type { FormValue } from './questions.ts';
import type { SentFile } from './sent-file.ts';

// Brackets that Errand writes travel as private-use characters, which are stripped from all text of the page's own.
export const CONTROL_START = '\uF8F0';
export const CONTROL_END = '\uF8F1';
export const LINK_START = '\uF8F2';

/** DOM events by which the page's own world and the content script talk. */
export const SIGNALS = {
  /** An action begins. Cancelled by a tracker that is there. */
  begin: 'errand:begin',
  /** The code that runs next is the action's. */
  resume: 'errand:resume',
  /** Until `release`, all work is the action's unless it is known to be older. */
  adopt: 'errand:adopt',
  release: 'errand:release',
  /** Each of these three is a question, and cancelling it means yes. */
  isBusy: 'errand:is-busy',
  isLate: 'errand:is-late',
  isLockedOut: 'errand:is-locked-out',
  idle: 'errand:idle',
  /** Dispatched on an element, with what it listens for as the detail. */
  listens: 'errand:listens',
  /** A drag event whose `dataTransfer` is to be filled with the files of an upload. */
  files: 'errand:files',
  runEnds: 'errand:run-ends',
} as const;

export type Listening = 'click' | 'keys' | 'beforeinput' | 'change' | 'host';

export interface Point {
  x: number;
  y: number;
}

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export interface Line {
  text: string;
  inView: boolean;
  /** Part of a dialog or popup, which is shown first. */
  onTop?: boolean;
  /** The line stands for a frame, of which `clip` is in view, in the frame's own coordinates. */
  frame?: { ref: number; clip: Box };
}

export interface LookRequest {
  /** `view` may leave out what is far from the viewport. `article` is the main content as Markdown. `heading` has no lines. */
  scope: 'view' | 'page' | 'article' | 'heading';
  ref?: number;
  clip?: Box;
}

export interface View {
  title: string;
  url: string;
  httpStatus: number;
  mediaType: string;
  isLoading: boolean;
  /** Lines outside the viewport were left out. */
  isPartial: boolean;
  /** A modal keeps the rest of the page from being used. */
  isBlocked: boolean;
  /** Where the viewport is, in words. Empty when the page does not scroll. */
  position: string;
  lines: Line[];
}

export interface Target {
  role?: string;
  name: string;
  near?: string;
}

/** What a target for an element can be made of. */
export interface Identity {
  role: string;
  name: string;
  /** The first texts of its row or card. */
  row?: string[];
  /** Other controls have the same role and name. */
  hasTwins?: boolean;
  /** Its values are the page's own options. */
  isChoice?: boolean;
  /** A recorded radio button's group: its name in the form, and the words that it is shown under. */
  group?: { name: string; label: string };
  isSensitive?: boolean;
}

export interface Match {
  ref: number;
  role: string;
  name: string;
  /** State, value and surroundings. */
  detail: string;
  index?: number;
  isSensitive?: boolean;
}

export interface Matches {
  matches: Match[];
  total: number;
  /** The refs of the frames that are shown. */
  frames: number[];
}

export type FieldKind = 'text' | 'rich' | 'code' | 'toggle' | 'select' | 'picker' | 'slider' | 'native';

/** An element that is about to be acted on. */
export interface Subject {
  ref: number;
  /** Such as `button "Pay now"`. */
  label: string;
  /** Operating it only leads to another page. */
  isLink: boolean;
  /** Set when operating it looks like buying, sending, publishing or deleting. */
  commit?: { control: string; values: FormValue[] };
  /** It belongs to a native select, which has no place on the page to click. */
  option?: { select: number; value: string };
  /** The state of a checkbox or the like. */
  toggle?: 'checked' | 'unchecked';
  /** It is a frame, so the real subject is inside, at `point` if one was asked about. */
  inner?: Point;
  isSensitive: boolean;
}

export interface Field extends Subject {
  kind: FieldKind;
  isOneLine: boolean;
  /** It reacts to key events, so inserting text would go unnoticed. */
  wantsKeys: boolean;
  /** It is the first of several boxes that take one character each. */
  isSplit: boolean;
  /** It reacts to the change event, which comes only when the focus leaves. */
  waitsForLeaving: boolean;
  /** It offers suggestions, of which one must be picked. */
  suggests: boolean;
}

export interface PlainEntry {
  ref: number;
  value: string;
  /** It was named by a target, so it must still mean the same. */
  isByTarget: boolean;
}

export interface Reading {
  /** Differs from the ref that was asked about if the page has replaced the field. */
  ref: number;
  /** Masked if the field is sensitive. */
  value: string;
  matches: boolean;
  /** Only some of the text is drawn, so only that could be compared. */
  isPartial?: boolean;
  /** The page has removed the field, so this is what it held last. */
  isGone: boolean;
}

export interface Options {
  match?: number;
  labels: string[];
  isExpanded: boolean;
  /** The label is shown as the choice: by its option's state, or beside the field. */
  isChosen: boolean;
}

export interface Aim extends Point {
  hasScrolled: boolean;
}

export interface Settled {
  isBusy: boolean;
  /** The page may hold timers and `fetch` from before they were watched. */
  isLate: boolean;
  /** The page has asked the browser to save a file, which the debugger hears of a little later. */
  wantsDownload: boolean;
}

export interface FileInput {
  accept: string;
  multiple: boolean;
}

export type Direction = 'up' | 'down' | 'left' | 'right' | 'top' | 'bottom';

export interface PageApi extends ListApi {
  look(request: LookRequest): View;
  find(query: { text: string; role?: string; limit: number }): Matches;
  locate(target: Target): Matches;
  /** Finds several targets in one walk of the page. Each match has its target's `index`. */
  locateAll(targets: Target[]): Matches;
  /** The ref of the element that holds each frame, by the token that the frame posted. */
  holdersOf(tokens: string[]): (number | null)[];
  /** What a screenshot may have to hide, and the controls that it may label. */
  layout(withControls: boolean): {
    width: number;
    height: number;
    frames: { ref: number; box: Box }[];
    secrets: Box[];
    controls: { ref: number; box: Box }[];
  };

  /** Refuses an element that is gone, or that no longer means what it did when it was last seen. */
  check(ref: number): Identity;
  asksForPassword(): boolean;
  /** Whether a select has the option with this label or value chosen. */
  isChosen(choice: { ref: number; value: string }): boolean;
  /** What the page says, with or without what its fields hold. */
  words(withFields: boolean): Pick<Matches, 'frames'> & { text: string };
  mediaType(): string;
  origin(): string;
  /** What the password, card and code fields hold, so that the worker can conceal it. */
  sensitiveValues(): string[];
  reserveFor(use: 'script' | 'secret'): void;
  inspect(ref: number): Subject;
  inspectPoint(point: Point): Subject;
  inspectFocus(key: string): Subject;
  /** Brings the element into view and finds a point that hits it. For a frame, `inner` is a point inside it. */
  aim(request: { ref: number; inner?: Point; mustBeEnabled?: boolean; mayScroll?: boolean; mustScroll?: boolean }): Aim;
  /** From now on, a press that would hit anything else is swallowed. */
  expectPress(request: { ref: number; highlight: boolean }): void;
  expectEvent(types: string[]): void;
  /** What became of the input that was expected. */
  delivery(): 'arrived' | 'missed' | 'none';
  scroll(request: { ref?: number; direction: Direction }): string;

  field(ref: number): Field;
  /** As `field`, but null for an element that `check` would refuse. */
  unchangedField(ref: number): Field | null;
  /** The leading fields that can be typed into with no key events and no waiting. */
  plainFields(requests: PlainEntry[]): Field[];
  /** Types into those without the debugger, until one is no longer plain. Returns how many it did. */
  typePlain(requests: PlainEntry[]): number;
  /** Focuses the field and selects its text. */
  focus(request: { ref: number; isSecret: boolean; highlight: boolean }): void;
  /** Types without the debugger. */
  insertText(text: string): void;
  /** Sets a select, a date or the like. Returns the value to expect. */
  setValue(request: { ref: number; value: string }): string;
  read(request: { ref: number; expected: string }): Reading;
  readAll(requests: { ref: number; expected: string }[]): Reading[];
  /** The options that are open for a combobox, and the one with that label. */
  options(request: { ref: number; label: string }): Options;
  blur(): void;
  removeForeignFrames(): void;

  /** The file input that an element is, labels or holds. */
  uploader(ref: number): { input?: FileInput & { ref: number }; isControl: boolean };
  setFiles(request: { ref: number; files: SentFile[] }): void;
  offerFiles(files: SentFile[]): void;
  /** Returns whether the page took the drop. */
  dropFiles(request: { ref: number; files: SentFile[] }): boolean;
  /** The bytes of a blob that the page had the browser download. */
  madeFile(request: { url: string; limit: number }): SentFile | undefined;

  /** Starts to watch for an action's effects. False if the page's own world has no tracker yet. */
  watch(): boolean;
  /** `expectsEffect` allows a wait for a first change where the page's timers cannot be seen. */
  settle(request: { ms: number; expectsEffect: boolean }): Settled;
  /** What the action caused that a look would miss. */
  remarks(): string[];
  hasHadEffect(): boolean;
  nextChange(ms: number): boolean;
  nextPaint(): void;
  /** Takes away all that Errand shows or intercepts. */
  release(): void;
}

export interface PageRequest {
  method: keyof PageApi;
  argument: unknown;
}

export type PageReply = { value: unknown } | { refusal: string; obstacle?: Obstacle };

export const PAGE_PORT = 'page';
export const RECORDER_PORT = 'recorder';
