import type { Html } from './html.ts';
import type { State } from './state.ts';

export interface Visit {
  state: State;
  /** The query, or a posted form. */
  fields: URLSearchParams;
  user?: string;
}

export type Reply = { title: string; content: Html; status?: number } | { redirect: string; session?: string };

/** By method and path, such as `GET /contacts`. */
export type Routes = Record<string, (visit: Visit) => Reply>;
