/** The toolbar button, and the shortcut that stands for it, toggle the panel. Chrome does that without the worker. */
export function offerPanel(): void {
  void chrome.sidePanel.setPanelBehavior({ openPanelOnActionClick: true });
}
