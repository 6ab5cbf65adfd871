import { RefusedError } from '../../shared/errors.ts';
import type { Aim, Box, PageApi, Point } from '../../shared/page-protocol.ts';
import { childrenOf, closest, contains, descendants, elementAt, isFrame, isRendered, lineage } from '../dom.ts';
import { frameSpace, hasArea, intersection, viewport } from '../geometry.ts';
import { labelsOf } from '../see/names.ts';
import { elementOf, labelOf } from '../see/refs.ts';
import { controlAround, controlRoleOf, editorAround } from '../see/roles.ts';
import { isDisabled } from '../see/states.ts';
import { nextFrame, nextPaint } from '../settle/waiting.ts';
import { quote, tagOf, wordsIn } from '../text.ts';
import { boxesOfArea, imageOf } from './image-map.ts';
import { commitsOnClick } from './subject.ts';

const ALIGNMENTS = ['center', 'end', 'start'] as const;
const FRACTIONS = [0.5, 0.15, 0.85];
const STEADY_TIMEOUT_MS = 1000;

/** The element, and whatever else operates it when clicked. */
function surfacesOf(element: Element): Element[] {
  return [element, ...labelsOf(element), ...[editorAround(element) ?? []].flat()];
}

/** Whether a click on `hit` operates the element, and not another control inside or around it. */
export function reaches(element: Element, hit: Element | null, { orInner = false } = {}): boolean {
  const surfaces = surfacesOf(element);
  for (const step of lineage(hit)) {
    if (surfaces.includes(step)) return true;
    if (isFrame(step)) return false;
    // A wrapper must be no way round the confirmation that the control inside it needs.
    if (controlRoleOf(step) && (!orInner || (commitsOnClick(step) && !commitsOnClick(element)))) return false;
  }
  // Text that is slotted straight into a control counts as its host's.
  const isSlottedText = (node: Node): boolean => node instanceof Text && node.parentNode === hit;
  return descendants(element)
    .take(50)
    .some((inner) => childrenOf(inner).some(isSlottedText));
}

/** An inline element has one box for each line. One that has no size is drawn by its content. */
function boxesOf(element: Element): Box[] {
  if (element instanceof HTMLAreaElement) return boxesOfArea(element);
  const own = [...element.getClientRects()].filter(hasArea);
  if (own.length > 0) return own;
  return descendants(element)
    .take(20)
    .flatMap((inner) => [...inner.getClientRects()].filter(hasArea))
    .toArray();
}

function* pointsOn(element: Element): Generator<Point, undefined> {
  const cutters = lineage(element)
    .drop(1)
    .filter((ancestor) => getComputedStyle(ancestor).overflow !== 'visible');
  const boxes = surfacesOf(element)
    .flatMap(boxesOf)
    .slice(0, 12)
    .map((box) => intersection(box, viewport()))
    .filter(hasArea);
  function* spread(areas: Box[]): Generator<Point> {
    for (const down of FRACTIONS) {
      for (const across of FRACTIONS) {
        for (const { left, top, right, bottom } of areas)
          yield { x: left + (right - left) * across, y: top + (bottom - top) * down };
      }
    }
  }
  yield* spread(boxes);
  const clips = cutters.map((cutter): Box => cutter.getBoundingClientRect()).toArray();
  yield* spread(boxes.map((box) => clips.reduce(intersection, box)).filter(hasArea));
}

function isMoving(element: Element): boolean {
  return document.getAnimations().some(({ effect, playState }) => {
    const target = effect instanceof KeyframeEffect && effect.target;
    return playState === 'running' && target && contains(target, element);
  });
}

async function comeToRest(element: Element): Promise<void> {
  const until = performance.now() + STEADY_TIMEOUT_MS;
  const place = (): string => JSON.stringify(element.getBoundingClientRect());
  for (let last = ''; last !== place() && performance.now() < until;) {
    last = place();
    await nextFrame();
  }
}

function obstacle(element: Element, points: Point[]): RefusedError {
  const label = labelOf(element);
  const [point] = points;
  const hit = point && elementAt(point.x, point.y);
  if (!hit || !surfacesOf(element).some(isRendered)) {
    return new RefusedError(`${label} is not visible. Open or hover over what holds it first.`, 'hidden');
  }
  if (contains(element, hit)) {
    return new RefusedError(
      `${label} is filled by ${labelOf(controlAround(hit) ?? hit)}. Use that one's uid if it is meant.`,
    );
  }
  if (contains(hit, element) && !document.querySelector(':modal')) {
    return new RefusedError(
      `${label} takes no pointer input at present. It may be hidden, collapsed or switched off.`,
      'hidden',
    );
  }
  const cover =
    document.querySelector(':modal') ??
    lineage(hit).find((layer) => /fixed|sticky/.test(getComputedStyle(layer).position)) ??
    closest(hit, '[id]') ??
    hit;
  const words = wordsIn(cover, 80, true);
  return new RefusedError(
    `${label} is covered by ${tagOf(cover)}${words && ` ${quote(words)}`}. Close that first.`,
    'covered',
  );
}

export async function aim({
  ref,
  inner,
  mustBeEnabled,
  mayScroll = true,
  mustScroll,
}: Parameters<PageApi['aim']>[0]): Promise<Aim> {
  const element = elementOf(ref);
  if (mustBeEnabled && isDisabled(element)) {
    throw new RefusedError(
      `${labelOf(element)} is disabled. The page may want something else filled in or chosen first.`,
      'disabled',
    );
  }
  const candidates = (): Iterable<Point> => (inner ? [frameSpace(element).outward(inner)] : pointsOn(element));
  const hitting = (orInner: boolean): Point | undefined =>
    Iterator.from(candidates()).find(({ x, y }) => reaches(element, elementAt(x, y), { orInner }));
  const search = (): Point | undefined => hitting(false) ?? hitting(true);

  if (isMoving(element)) await comeToRest(element);
  let point = search();
  if (point && !mustScroll) return { ...point, hasScrolled: false };
  const drawn = imageOf(element) ?? surfacesOf(element).findLast((surface) => boxesOf(surface).length > 0) ?? element;
  let tried = [...candidates()];
  for (const block of mayScroll ? ALIGNMENTS : []) {
    drawn.scrollIntoView({ block, inline: 'nearest', behavior: 'instant' });
    // Sticky headers and lazy content react to the scroll a frame later.
    await nextPaint();
    await comeToRest(drawn);
    elementOf(ref);
    point = search();
    if (point) return { ...point, hasScrolled: true };
    if (block === 'center') tried = [...candidates()];
  }
  throw obstacle(element, tried);
}
