import { state, update } from './store.ts';
import { worker } from './worker.ts';

/** A notice about the conversation that is in view has been seen, and reading that tells the worker so. */
export async function refreshNotices(): Promise<void> {
  const notices = await worker.listNotices();
  const { conversationId, screen } = state;
  const isInView = screen === 'chat' && notices.some((notice) => notice.conversationId === conversationId);
  if (conversationId && isInView) await worker.readConversation({ conversationId });
  else update({ notices });
}
