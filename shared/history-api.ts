// What the panel can ask about conversations.
import { z } from 'zod';
import type { Conversation, Ending, Entry } from './entries.ts';
import { id } from './fields.ts';

export const historyRequests = {
  listConversations: z.void(),
  /** Among those that were last listed. */
  searchConversations: z.object({ query: z.string().max(1000) }),
  changeConversation: z.object({
    conversationId: id,
    title: z.string().trim().min(1).max(200).optional(),
    isPinned: z.boolean().optional(),
  }),
  readConversation: z.object({ conversationId: id }),
  describeConversation: z.object({ conversationId: id }),
  deleteConversation: z.object({ conversationId: id }),
  readFile: z.object({ fileId: id }),
};

export interface SearchHit {
  id: string;
  /** Empty when the title has all the words. */
  excerpt: string;
}

export interface HistoryResults {
  /** Newest first. */
  listConversations: Conversation[];
  searchConversations: SearchHit[];
  changeConversation: undefined;
  readConversation: Entry[];
  /** With how its last run ended, unless that is still going. */
  describeConversation: (Conversation & { ending?: Pick<Ending, 'status' | 'ms'> }) | undefined;
  deleteConversation: undefined;
  /** A data URL. */
  readFile: string;
}
