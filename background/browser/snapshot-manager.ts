import { RefusedError, TimeoutError, ValidationError } from '../../shared/errors.ts';
import type { LookRequest, View } from '../../shared/page-protocol.ts';
import { estimateTokens } from '../../shared/tokens.ts';
import type { ToolOutput } from '../tools/tool.ts';
import { changesBetween, fingerprintOf, type PageLine, type Seen, withoutRefs } from './changes.ts';
import { ignoring, PageGoneError, UnreadableError } from './errors.ts';
import { fit, fits, paginate } from './fit.ts';
import { Frame } from './frame.ts';
import type { Page, Subframe } from './page.ts';
import { byUrgency, emptiness, headingOf } from './wording.ts';

/** Room for the notes around the lines. */
const NOTE_TOKENS = 90;
const GONE_TOKENS = 80;
const READ_ATTEMPTS = 3;

export const ignoringLostFrame = ignoring(PageGoneError, UnreadableError, TimeoutError, RefusedError);

/** Reads the page with all its frames, and words it for the model: in full, or as what changed. */
export class SnapshotManager {
  constructor(private readonly page: Page) {}

  /** Reading is harmless, so it is tried again if the page navigates meanwhile. */
  async read<Result>(
    reading: (top: Frame) => Promise<Result>,
    { attempts = READ_ATTEMPTS, scouts = true } = {},
  ): Promise<Result> {
    const top = await this.page.top();
    try {
      if (scouts) await this.#scout([top]);
      return await reading(top);
    } catch (error) {
      if (error instanceof PageGoneError && attempts > 1) return this.read(reading, { attempts: attempts - 1, scouts });
      throw error;
    }
  }

  /** The frames inside a document, each ready to be read. */
  async subframes(parent: Frame, refs: number[]): Promise<Map<number, Subframe>> {
    const subframes = await this.page.subframes(parent, refs);
    const unvisited = [...subframes.values()]
      .filter((frame) => frame instanceof Frame)
      .filter(({ isPrepared }) => !isPrepared);
    if (unvisited.length > 0) await this.#scout(unvisited);
    return subframes;
  }

  async capture(frame: Frame, request: LookRequest): Promise<Seen> {
    const { lines, ...view }: View = await frame.call('look', request);
    const { documentId } = frame;
    if (view.mediaType === 'application/pdf' && !frame.holder) return { ...view, documentId, lines: [] };
    const subframes = await this.subframes(
      frame,
      lines.flatMap((line) => line.frame?.ref ?? []),
    );
    const merged = lines.map(({ frame: inner, ...line }): PageLine | Promise<PageLine[]> => {
      if (!inner) return { ...line, documentId };
      const inside = { scope: request.scope, clip: inner.clip };
      return this.#captureSubframe(subframes.get(inner.ref) ?? '', inside, { ...line, documentId });
    });
    return {
      ...view,
      documentId,
      lines: (subframes.size > 0 ? (await Promise.all(merged)).flat() : merged) as PageLine[],
    };
  }

  /** The whole page if that fits, and else what is in view. */
  async observe({ viewportOnly = false } = {}): Promise<ToolOutput> {
    return this.#present(await this.read((top) => this.capture(top, { scope: 'view' })), viewportOnly);
  }

  /** Which page is showing, and nothing of what is on it. An error page is shown whole, as it gives the cause. */
  async glance(): Promise<ToolOutput> {
    const seen = await this.read((top) => this.capture(top, { scope: 'heading' }), { scouts: false });
    return seen.httpStatus >= 400 ? this.observe() : this.#output(seen, []);
  }

  /** What is different from the last observation. `reserved` tokens go to the rest of the result. */
  async changes(reserved: number): Promise<ToolOutput> {
    const before = this.page.tab.seen;
    const seen = await this.read((top) => this.capture(top, { scope: 'view' }));
    const changes = before && changesBetween(before, seen);
    if (!changes) return this.#present(seen, false, reserved);
    const { fresh, gone } = changes;
    if (gone.length > 10 && gone.length > seen.lines.length - fresh.length) return this.#present(seen, false, reserved);

    const room = this.#room(seen, reserved) - GONE_TOKENS;
    const { kept, omission } = fit(byUrgency(fresh, fits(fresh, room)), room);
    const [named = [], ...unnamed] = paginate(
      gone.map((line) => ({ ...line, text: withoutRefs(line.text) })),
      GONE_TOKENS,
    );
    const more = unnamed.length > 0 ? ` and ${unnamed.flat().length} more lines` : '';
    const body = [
      kept.length > 0 && `New or changed:\n${this.#render(kept, seen)}`,
      omission,
      gone.length > 0 &&
        `No longer there: ${named.map(({ documentId, text }) => this.page.uids.render(documentId, text)).join(' / ')}${more}`,
      before.isBlocked && !seen.isBlocked && 'The dialog has closed.',
      fresh.length + gone.length === 0 && 'Nothing on the page changed.',
    ];
    return this.#output(seen, body);
  }

  /** One part of the whole page, of an element, or of the main content. */
  async inParts(
    request: LookRequest,
    tokens: number,
    part: number,
    within?: Frame,
  ): Promise<ToolOutput & { body: string; seen: Seen; parts: number }> {
    const seen = await this.read((top) => this.capture(within ?? top, request));
    const isWholePage = request.scope === 'page' && !within;
    const parts = paginate(
      isWholePage ? byUrgency(seen.lines, true) : seen.lines,
      tokens - estimateTokens(headingOf(seen)) - NOTE_TOKENS,
    );
    const lines = parts[part - 1];
    if (!lines) throw new ValidationError(`There is no part ${part}: this has ${parts.length}.`);
    const body = this.#render(lines, seen);
    const next = part < parts.length ? ` The rest is left out: call again with part ${part + 1}, or use find.` : '';
    const text = [
      headingOf(seen),
      body || emptiness(seen),
      parts.length > 1 && `(Part ${part} of ${parts.length}.${next})`,
    ];
    if (isWholePage) this.page.tab.seen = seen;
    return { text: text.filter(Boolean).join('\n'), fingerprint: fingerprintOf(seen), body, seen, parts: parts.length };
  }

  /** Lets content scripts know which of their elements have listeners. */
  async #scout(frames: Frame[]): Promise<void> {
    const { connection, listeners, scripts } = this.page.tab;
    if (!connection.isAttached) return;
    await Promise.all(
      frames.map((frame) => (frame.holder ? frame.prepare().catch(ignoringLostFrame) : frame.prepare())),
    );
    await listeners.scout([undefined, ...(scripts.count > 1 ? connection.frameSessions : [])], scripts.count);
  }

  async #captureSubframe(frame: Subframe, request: LookRequest, holder: PageLine): Promise<PageLine[]> {
    const label = (words: string): PageLine => ({
      ...holder,
      text: `(frame${holder.text && ` "${holder.text}"`}: ${words})`,
    });
    if (!(frame instanceof Frame)) return [label(frame)];
    const inner = await this.capture(frame, request).catch(ignoringLostFrame);
    if (!inner) return [label(`${frame.site}, still loading or failed to load`)];
    const lines = inner.lines.map((line) => ({
      ...line,
      inView: line.inView && holder.inView,
      onTop: line.onTop || holder.onTop,
    }));
    if (lines.length === 0 && !inner.isLoading) return [];
    const about = [frame.site, inner.isLoading && 'still loading', inner.position].filter(Boolean).join(', ');
    return [label(about), ...lines, { ...holder, text: '(end of frame)' }];
  }

  #present(seen: Seen, viewportOnly: boolean, reserved = 0): ToolOutput {
    const room = this.#room(seen, reserved);
    const isWhole = !(viewportOnly || seen.isPartial || seen.isBlocked) && fits(seen.lines, room);
    const lines = isWhole ? seen.lines : seen.lines.filter(({ inView, onTop }) => inView || (onTop && !viewportOnly));
    const { kept, omission } = fit(byUrgency(lines, fits(lines, room)), room);
    const isCropped = !seen.isBlocked && (seen.isPartial || lines.length < seen.lines.length);
    const where =
      isCropped && `(Only what is in view${seen.position && `; ${seen.position}`}. Use scroll or find for more.)`;
    return this.#output(seen, [this.#render(kept, seen) || emptiness(seen), omission, where]);
  }

  #room(seen: Seen, reserved: number): number {
    const { observationTokens } = this.page.context.run.budget;
    return Math.max(
      observationTokens / 4,
      observationTokens - reserved - NOTE_TOKENS - estimateTokens(headingOf(seen)),
    );
  }

  #render(lines: PageLine[], { isBlocked }: Seen): string {
    const texts = lines.map((line) => {
      line.isShown = true;
      return this.page.uids.render(line.documentId, line.text);
    });
    const onTop = lines.findLastIndex((line) => line.onTop) + 1;
    if (onTop > 0) {
      texts.splice(
        onTop,
        0,
        isBlocked ? '(The rest of the page is blocked until this dialog is closed.)' : '(end of popup)',
      );
      texts.unshift(isBlocked ? '(dialog)' : '(popup)');
    }
    return texts.join('\n');
  }

  #output(seen: Seen, body: (string | false)[]): ToolOutput {
    this.page.tab.seen = seen;
    return { text: [headingOf(seen), ...body].filter(Boolean).join('\n'), fingerprint: fingerprintOf(seen) };
  }
}
