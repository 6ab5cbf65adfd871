/** Writes conversations of questions and answers straight into the extension's database. */
export function storeConversation(extensionPage, title, length, copies = 1) {
  return extensionPage.evaluate(
    async ([title, length, copies]) => {
      const opening = indexedDB.open('errand');
      await new Promise((resolve) => opening.addEventListener('success', resolve));
      const transaction = opening.result.transaction(['conversations', 'entries'], 'readwrite');
      for (let copy = 0; copy < copies; copy++) {
        const [id, at] = [crypto.randomUUID(), Date.now()];
        transaction.objectStore('conversations').put({ id, kind: 'chat', title, createdAt: at, updatedAt: at });
        for (let seq = 1; seq <= length; seq++) {
          const answer = {
            type: 'assistant',
            text: `Answer ${seq}\n\n${'Some **more** words. '.repeat(seq % 30)}`,
            reasoning: '',
            calls: [],
          };
          const body = seq % 2 ? { type: 'user', text: `Question ${seq}` } : answer;
          transaction.objectStore('entries').put({ ...body, files: [], conversationId: id, seq, runId: id, at });
        }
      }
      await new Promise((resolve) => transaction.addEventListener('complete', resolve));
      opening.result.close();
    },
    [title, length, copies],
  );
}

/** Replaces one entry in the extension's database. */
export function storeEntry(extensionPage, entry) {
  return extensionPage.evaluate(async (entry) => {
    const opening = indexedDB.open('errand');
    await new Promise((resolve) => opening.addEventListener('success', resolve));
    const { transaction } = opening.result.transaction('entries', 'readwrite').objectStore('entries').put(entry);
    await new Promise((resolve) => transaction.addEventListener('complete', resolve));
    opening.result.close();
  }, entry);
}
