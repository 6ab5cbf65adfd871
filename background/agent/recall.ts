import { z } from 'zod';
import type { Entry } from '../../shared/entries.ts';
import { NotFoundError } from '../../shared/errors.ts';
import { takeTokens } from '../../shared/tokens.ts';
import type { HistoryManager } from '../storage/history-manager.ts';
import { defineTool, type Tool } from '../tools/tool.ts';
import { earlierUserText } from './render-history.ts';

const EXCERPT_CHARS = 120;

function textOf(entry: Entry): string {
  if (entry.type === 'user') return earlierUserText(entry);
  const isSearched = entry.type === 'assistant' || (entry.type === 'step' && entry.tool !== 'recall');
  return isSearched ? entry.text : '';
}

function search(entries: Entry[], query: string): string {
  const matches = entries.flatMap((entry) => {
    const text = textOf(entry);
    const at = text.toLowerCase().indexOf(query.toLowerCase());
    const excerpt = text.slice(Math.max(0, at - EXCERPT_CHARS), at + query.length + EXCERPT_CHARS);
    return at < 0 ? [] : `Step ${entry.seq}: ${excerpt.replace(/\s+/g, ' ')}`;
  });
  return matches.join('\n') || `No earlier step has "${query}".`;
}

export function recallTool(history: HistoryManager): Tool {
  return defineTool({
    name: 'recall',
    description: 'Get an earlier step that left your context, or search them all.',
    effect: 'read',
    schema: z
      .strictObject({ step: z.int().optional(), query: z.string().min(1).optional(), from: z.int().min(0).optional() })
      .refine(({ step, query }) => (step === undefined) !== (query === undefined), 'Give either step or query'),
    async handler({ step, query, from = 0 }, { run }) {
      const entries = await history.read(run.conversationId);
      const entry = entries.find(({ seq }) => seq === step);
      const whole = query ? search(entries, query) : entry && 'text' in entry && (textOf(entry) || entry.text);
      if (!whole) throw new NotFoundError(`There is no step ${step} with a result. Search with query.`);
      const part = takeTokens(whole.slice(from), run.budget.pageTokens);
      const end = from + part.length;
      return { text: end < whole.length ? `${part}\nMore with "from": ${end}.` : part };
    },
  });
}
