import { RefusedError } from '../../shared/errors.ts';
import type { Line, LookRequest, PageApi, View } from '../../shared/page-protocol.ts';
import { descendants, is, isRendered } from '../dom.ts';
import { allFrames } from '../frames.ts';
import { boxOf, intersection, positionOf, viewport } from '../geometry.ts';
import { changedElements } from '../settle/effects.ts';
import { tidy } from '../text.ts';
import type { LineWriter } from './line-writer.ts';
import { inline, markdown, textOf } from './notation.ts';
import { overlayCandidate, weighOverlay } from './overlays.ts';
import { elementOf, refOf, remember } from './refs.ts';
import type { Region } from './region.ts';
import { isSensitive } from './sensitive.ts';
import { walk } from './walk.ts';

/** Up to this many elements, a walk of the whole page takes about as long as a frame. */
const SMALL_PAGE = 2500;
const MOST_ELEMENTS = 500_000;
const FLOW_CONTENT = new Set('p tr li table ul ol dl pre figure blockquote h1 h2 h3 h4 h5 h6'.split(' '));
const MANY_SIBLINGS = 50;
const SURROUNDINGS = 'nav, [role=navigation], [role=banner], [role=contentinfo], body > header, body > footer';

/** Other containers are entered even out of view, as they may hold something with a fixed position. */
function skipsFarContent(changed: Set<Element>): (element: Element, region: Region) => boolean {
  const crowded = new Map<Element | null, boolean>();
  return (element, { inView, straddles }) => {
    if (inView || straddles || changed.has(element)) return false;
    const parent = element.parentElement;
    if (!crowded.has(parent)) crowded.set(parent, (parent?.childElementCount ?? 0) > MANY_SIBLINGS);
    return FLOW_CONTENT.has(element.localName) || crowded.get(parent) === true;
  };
}

function mainContent(): Element {
  const page = document.body ?? document.documentElement;
  const only = (selector: string): Element | undefined => {
    const found = [...document.querySelectorAll(selector)].filter(isRendered);
    return found.length === 1 ? found[0] : undefined;
  };
  const main = only('main, [role=main]') ?? only('article');
  const lengthOf = (element: Element): number => (element as HTMLElement).innerText?.length ?? 0;
  return main && lengthOf(main) > lengthOf(page) / 4 ? main : page;
}

/** Walks the page and works out what lies on top of it. */
export function survey({ scope, ref, clip }: LookRequest): {
  page: LineWriter;
  isBlocked: boolean;
  changed?: Set<Element>;
} {
  const size = document.getElementsByTagName('*').length;
  if (size > MOST_ELEMENTS && ref === undefined)
    throw new RefusedError(
      `The page has ${size} elements, and Errand reads at most ${MOST_ELEMENTS}. Open a filtered or paged view of it.`,
    );
  const shown = clip ? intersection(clip, viewport()) : viewport();
  if (scope === 'article') {
    const skips = (element: Element): boolean => is(element, SURROUNDINGS);
    return { page: walk(mainContent(), { clip: shown, markdown: true, skips }), isBlocked: false };
  }
  const isPartial = scope === 'view' && ref === undefined && size > SMALL_PAGE;
  const changed = isPartial ? changedElements() : undefined;
  const root = ref === undefined ? document.documentElement : elementOf(ref);
  const options = { clip: shown, overlay: overlayCandidate(), skips: changed && skipsFarContent(changed) };
  const page = walk(root, options);
  remember(page.controls);
  return { page, changed, isBlocked: weighOverlay(page, options.overlay) };
}

export function look(request: LookRequest): View {
  const { page, isBlocked, changed } =
    document.documentElement && request.scope !== 'heading' ? survey(request) : { isBlocked: false };
  const notation =
    request.scope === 'article' ? markdown : inline(request.scope === 'page' || request.ref !== undefined);
  const lines: Line[] = [];
  for (const draft of page?.lines ?? []) {
    const { element, onTop, frameClip } = draft;
    if (changed && !draft.inView && !onTop && !changed.has(element)) continue;
    const inView = onTop ? draft.inView : draft.inView && !isBlocked;
    const text = frameClip ? tidy(element.getAttribute('title') ?? '') : textOf(draft, notation);
    const frame = frameClip && { ref: refOf(element), clip: frameClip };
    if (text || frame) lines.push({ text, inView, onTop: onTop || undefined, frame });
  }
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  return {
    title: tidy(document.title),
    url: location.href,
    httpStatus: navigation?.responseStatus ?? 0,
    mediaType: document.contentType,
    isLoading: document.readyState === 'loading',
    isPartial: changed !== undefined,
    isBlocked,
    position: document.scrollingElement ? positionOf(document.scrollingElement) : '',
    lines,
  };
}

export const layout: PageApi['layout'] = (withControls) => {
  const placed = (element: Element) => ({ ref: refOf(element), box: boxOf(element) });
  const controls = withControls ? survey({ scope: 'view' }).page.controls.filter(({ inView }) => inView) : [];
  const secrets = descendants(document.documentElement).filter(
    (element) => isSensitive(element) && (element as HTMLInputElement).value !== '',
  );
  return {
    width: innerWidth,
    height: innerHeight,
    frames: allFrames().filter(isRendered).map(placed),
    secrets: secrets.map(boxOf).toArray(),
    controls: controls.map(({ element }) => placed(element)),
  };
};
