// However many tools there are, a prompt holds the browser's and those that the model has loaded.
import MiniSearch from 'minisearch';
import { z } from 'zod';
import type { ToolListing } from '../../shared/client-api.ts';
import type { Entry } from '../../shared/entries.ts';
import { estimateTokens, shortened } from '../../shared/tokens.ts';
import type { Run } from '../runs/run.ts';
import { defineTool, type Tool } from '../tools/tool.ts';
import type { ToolService } from '../tools/tool-service.ts';

const NAME = 'load_tools';
const MATCHES = 5;
const FEW = 8;

const Loaded = z.object({ loaded: z.array(z.string()) });

/** Tools that share a prefix, such as one server's, are named once. */
function catalogue(tools: Tool[]): string {
  return [...new Set(tools.map(({ name }) => name.replace(/__.*/, '__*').replace(/^(performance)_.*/, '$1_*')))].join(
    ' ',
  );
}

/** With room for them, a few of the user's own tools are offered from the start, which saves a turn. */
function fewOwnTools(all: Tool[]): string[] {
  const own = all.filter(({ kind }) => kind === 'rest' || kind === 'mcp');
  return own.length <= FEW ? own.map(({ name }) => name) : [];
}

/** A step loads tools by naming them in its data, as `load_tools` and `create_tool` do. So does using one. */
export function offeredTools(service: ToolService, run: Run, transcript: readonly Entry[]): ToolListing[] {
  const all = service.all(run);
  const names = transcript.flatMap((entry) =>
    entry.type === 'step' ? [entry.tool, ...(Loaded.safeParse(entry.data).data?.loaded ?? [])] : [],
  );
  const newestFirst = [...new Set([...names.toReversed(), ...fewOwnTools(all)])].flatMap(
    (name) => all.find((tool) => tool.onDemand && tool.name === name) ?? [],
  );
  let room = run.budget.pageTokens;
  const loaded = newestFirst.filter((tool, index) => {
    room -= estimateTokens(JSON.stringify(service.listingOf(tool))) * 0.7;
    return index === 0 || room > 0;
  });
  const more = shortened(catalogue(all.filter(({ onDemand }) => onDemand)), run.budget.observationTokens / 8);
  return all
    .filter((tool) => !tool.onDemand || loaded.includes(tool))
    .map((tool) => service.listingOf(tool))
    .map((listing) =>
      listing.name === NAME ? { ...listing, description: `${listing.description} ${more}` } : listing,
    );
}

export function loadToolsTool(service: ToolService): Tool {
  return defineTool({
    name: NAME,
    description: 'Load more tools, by name or purpose.',
    effect: 'read',
    schema: z.strictObject({ query: z.string().min(1) }),
    async handler({ query }, { run }) {
      const candidates = service.all(run).filter(({ onDemand }) => onDemand);
      const words = query.split(/[\s,]+/);
      const named = candidates.filter(({ name }) => words.includes(name));
      const segmenter = new Intl.Segmenter(undefined, { granularity: 'word' });
      const index = new MiniSearch<Tool>({
        idField: 'name',
        fields: ['name', 'description'],
        tokenize: (text) =>
          [...segmenter.segment(text.replaceAll('_', ' '))].flatMap((word) => (word.isWordLike ? word.segment : [])),
      });
      index.addAll(candidates);
      const hits = index.search(query, { prefix: true, fuzzy: 0.2, boost: { name: 3 } });
      const found = named.length > 0 ? named : hits.slice(0, MATCHES).flatMap(({ id }) => service.find(id, run) ?? []);
      if (found.length === 0) return { text: `No tool matches. There are: ${shortened(catalogue(candidates), 500)}` };
      const lines = found.map(({ name, description }) => `${name}: ${shortened(description, 30)}`);
      // The best match comes last, as the newest are the ones kept when room is short.
      return { text: `Loaded:\n${lines.join('\n')}`, data: { loaded: found.map(({ name }) => name).reverse() } };
    },
  });
}
