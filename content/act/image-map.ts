// An area of an image map has no box of its own: it lies on the image that uses the map.
import type { Box } from '../../shared/page-protocol.ts';
import { isRendered } from '../dom.ts';
import { boxOf } from '../geometry.ts';

export function imageOf(area: Element): HTMLImageElement | undefined {
  const map = area instanceof HTMLAreaElement && area.closest('map');
  return map ? [...document.images].find((image) => image.useMap === `#${map.name}` && isRendered(image)) : undefined;
}

/** The box around the area's shape, if its image is drawn. */
export function boxesOfArea(area: HTMLAreaElement): Box[] {
  const image = imageOf(area);
  if (!image) return [];
  const whole = boxOf(image);
  const numbers = area.coords.match(/-?[\d.]+/g)?.map(Number);
  if (!numbers) return [whole];
  const [x = 0, y = 0, radius = 0] = numbers;
  const corners = /^circ/i.test(area.shape) ? [x - radius, y - radius, x + radius, y + radius] : numbers;
  const xs = corners.filter((_, index) => index % 2 === 0).map((across) => whole.left + across);
  const ys = corners.filter((_, index) => index % 2 === 1).map((down) => whole.top + down);
  return [{ left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) }];
}
