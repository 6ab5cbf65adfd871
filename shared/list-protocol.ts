// What the worker asks of the content script about repeated rows and cards.

/**
 * All that one item holds, by where it is: a column's heading or a label (`Price`), a class (`.price`), a place
 * (`span 2`), a guess (`(price)`), or a selector that was asked for. A key that ends in ` link` holds an address.
 */
export type Cells = Record<string, string>;

export interface Item {
  /** Stays the same while the page scrolls, even if the item is drawn anew. */
  id: number;
  text: string;
  classes: string[];
  /** Its number in the whole list, where the page gives one. */
  position?: number;
  cells: Cells;
}

export interface List {
  /** Where in the markup its items are. The same on every page of results. */
  shape: string;
  isInMain: boolean;
  /** The headings that divide its items, if there are several. */
  sections: string[];
  /** Whether the request's element kept it to one of those. */
  onlyUnder?: string;
  items: Item[];
}

export interface ListApi {
  /** The likeliest lists, of those that are around or inside `ref`. */
  findLists(request: { ref?: number; selectors: string[] }): { lists: List[]; frames: number[] };
  /** The items that are new or have changed since the last read. `after` says what came in between. */
  readList(request: { shape: string; selectors: string[]; after: 'start' | 'scroll' | 'next' }): Item[];
  /** Returns whether it moved. */
  scrollList(request: { shape: string; to: 'start' | 'more' }): boolean;
  /** The controls that lead to other pages of a list. `doubt` quotes any other sign that it has more pages. */
  pager(shape: string): { previous?: string; next?: { ref: number; name: string }; doubt?: string };
  /** Whether a Next control is disabled, or leads to the page that it is on. */
  leadsNowhere(ref: number): boolean;
}
