// A content script cannot see an alert, a confirm or a prompt, or the user's answer. The debugger can.
import type { Run } from '../runs/run.ts';
import { BrowserConnection } from './connection.ts';
import { ignoring } from './errors.ts';

type Listener = (
  tabId: number,
  dialog: NonNullable<BrowserConnection['dialog']>,
  answer: { accept: boolean; promptText?: string },
) => void;

/** Returns the function that watches a tab until the run ends. It may be called again, as some pages take no debugger. */
export function dialogWatcher(run: Run, onAnswer: Listener): (tabId: number) => Promise<void> {
  const connections = new Map<number, BrowserConnection>();
  function connect(tabId: number): BrowserConnection {
    const connection = new BrowserConnection(tabId, () => run.stop());
    connections.set(tabId, connection);
    run.signal.addEventListener('abort', () => connection.close());
    connection.on('Page.javascriptDialogOpening', (dialog) => {
      const stopListening = connection.on('Page.javascriptDialogClosed', ({ result: accept, userInput }) => {
        stopListening();
        onAnswer(tabId, dialog, { accept, ...(accept && dialog.type === 'prompt' && { promptText: userInput }) });
      });
    });
    return connection;
  }
  return async (tabId) => {
    if (!run.signal.aborted) await (connections.get(tabId) ?? connect(tabId)).attach().catch(ignoring(Error));
  };
}
