/** A click on it opens the conversation. `news` is the key of its message. */
export async function showNotification(conversationId: string, title: string, news: string): Promise<void> {
  const message = chrome.i18n.getMessage(news);
  await chrome.notifications.create(conversationId, { type: 'basic', iconUrl: '/icons/128.png', title, message });
}
