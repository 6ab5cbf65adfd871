const FADE_MS = 900;

let current: HTMLElement | undefined;

export function clearHighlight(): void {
  current?.remove();
}

/** Outlines the element for a moment. The outline takes no clicks, and lives outside the body. */
export function highlight(element: Element): void {
  clearHighlight();
  const { left, top, width, height } = element.getBoundingClientRect();
  const host = document.createElement('errand-highlight');
  const outline = document.createElement('div');
  host.style.cssText = 'display: contents !important';
  outline.style.cssText = `position: fixed; inset: ${top - 3}px auto auto ${left - 3}px; width: ${width + 2}px; height: ${height + 2}px;
    margin: 0; padding: 0; border: 2px solid #4f46e5; border-radius: 6px; background: #4f46e51a; pointer-events: none`;
  outline.popover = 'manual';
  host.attachShadow({ mode: 'closed' }).append(outline);
  document.documentElement.append(host);
  // As a popover it is drawn above modal dialogs too.
  outline.showPopover();
  outline.animate({ opacity: [1, 1, 0] }, FADE_MS).onfinish = () => host.remove();
  current = host;
}
