/** The toolbar button toggles the panel. The shortcut opens it, and an open panel puts the cursor in its box. */
export function offerPanel(): void {
  void chrome.sidePanel.setPanelBehavior({ openPanelOnActionClick: true });
  chrome.commands.onCommand.addListener((command, tab) => {
    // Chrome forgets the user's gesture at the first `await`.
    if (command === 'open-panel' && tab) void chrome.sidePanel.open({ windowId: tab.windowId });
  });
}
