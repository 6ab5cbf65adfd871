import { z } from 'zod';
import type { ToolListing } from '../../shared/client-api.ts';
import { NotFoundError } from '../../shared/errors.ts';
import { parse } from '../../shared/rpc.ts';

export const LOAD_TOOLS = 'load_tools';
const ESSENTIAL = ['navigate_page', 'take_snapshot', 'find', 'click', 'fill_form', 'batch'];
const Request = z.object({ names: z.array(z.string()) });

/** A client sends every listed tool to its model on every turn, so this lists a few, and the others on request. */
export class LeanListing {
  readonly #listed = new Set(ESSENTIAL);

  of(all: ToolListing[]): ToolListing[] {
    const others = all.filter(({ name }) => !this.#listed.has(name)).map(({ name }) => name);
    const loader: ToolListing = {
      name: LOAD_TOOLS,
      description: `Get more tools, to call directly or in batch: ${others.join(' ')}`,
      effect: 'read',
      parameters: { type: 'object', properties: { names: { type: 'array', items: { type: 'string' } } } },
    };
    return [...all.filter(({ name }) => this.#listed.has(name)), loader];
  }

  /** The definitions are returned too, for a client that does not list tools again. */
  load(all: ToolListing[], args: unknown): string {
    const loaded = parse(Request, args).names.map((wanted) => {
      const tool = all.find(({ name }) => name === wanted);
      if (!tool) throw new NotFoundError(`Tool not found: ${wanted}`);
      return tool;
    });
    for (const { name } of loaded) this.#listed.add(name);
    return loaded.map(({ effect: _, ...definition }) => JSON.stringify(definition)).join('\n');
  }
}
