// Apart from the schemas of the panel's requests, so that the panel opens without loading those.
export const PANEL_PORT = 'panel';

/** `launched` is a conversation, and `selection` a page's text, that a gesture outside the panel has just chosen. */
export type PanelMemory = 'conversation' | 'draft' | 'enclosures' | 'launched' | 'selection';

/** Where session storage keeps a value for one window's panel. */
export function panelMemoryKey(windowId: number | undefined, memory: PanelMemory): string {
  return `panel:${windowId}:${memory}`;
}
