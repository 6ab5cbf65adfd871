/** A ref that scrolls its element into view when that appears. */
export const reveal = (element: HTMLElement | null): void => void element?.scrollIntoView({ block: 'nearest' });
