import { z } from 'zod';
import type { Box } from '../../../shared/page-protocol.ts';
import { ensureConnection } from '../attach.ts';
import { defineBrowserTool } from '../browser-tool.ts';
import { Frame } from '../frame.ts';
import type { Page } from '../page.ts';
import { ignoringLostFrame, SnapshotManager } from '../snapshot-manager.ts';
import { headingOf } from '../wording.ts';

const LONGEST_SIDE = 1568;
const JPEG_QUALITY = 0.8;

interface Marks {
  masks: Box[];
  labels: { uid: string; box: Box }[];
}

/** Image pixels per CSS pixel. It follows from the viewport alone, whatever the zoom and the pixel ratio. */
export function imageScale({ width, height }: { width: number; height: number }): number {
  return Math.min(1, LONGEST_SIDE / Math.max(width, height));
}

/** What must be hidden, and what is to be labelled, in the coordinates of the frame. */
async function marksOf(
  page: Page,
  frame: Frame,
  withLabels: boolean,
): Promise<Marks & { width: number; height: number }> {
  const { frames, secrets, controls, ...size } = await frame.call('layout', withLabels);
  const subframes = await page.subframes(
    frame,
    frames.map(({ ref }) => ref),
  );
  const marks = {
    ...size,
    masks: secrets,
    labels: controls.map(({ ref, box }) => ({ uid: page.uids.of(frame.documentId, ref), box })),
  };
  for (const { ref, box: outer } of frames) {
    const subframe = subframes.get(ref);
    const inner = subframe instanceof Frame && (await marksOf(page, subframe, withLabels).catch(ignoringLostFrame));
    if (!inner) {
      marks.masks.push(outer);
      continue;
    }
    const x = (value: number): number =>
      outer.left + Math.min(Math.max(value / inner.width, 0), 1) * (outer.right - outer.left);
    const y = (value: number): number =>
      outer.top + Math.min(Math.max(value / inner.height, 0), 1) * (outer.bottom - outer.top);
    const outward = ({ left, top, right, bottom }: Box): Box => ({
      left: x(left),
      top: y(top),
      right: x(right),
      bottom: y(bottom),
    });
    marks.masks.push(...inner.masks.map(outward));
    marks.labels.push(...inner.labels.map(({ uid, box }) => ({ uid, box: outward(box) })));
  }
  return marks;
}

function draw(pen: OffscreenCanvasRenderingContext2D, { masks, labels }: Marks): void {
  pen.fillStyle = '#808080';
  for (const { left, top, right, bottom } of masks) pen.fillRect(left - 1, top - 1, right - left + 2, bottom - top + 2);
  pen.font = 'bold 11px sans-serif';
  pen.textBaseline = 'top';
  for (const { uid, box } of labels) {
    const top = Math.max(0, box.top - 10);
    pen.fillStyle = '#fde047';
    pen.fillRect(box.left, top, pen.measureText(uid).width + 4, 12);
    pen.fillStyle = '#000';
    pen.fillText(uid, box.left + 2, top + 1);
  }
}

export const takeScreenshot = defineBrowserTool({
  name: 'take_screenshot',
  description: 'See the viewport as an image; labels draws uids on it.',
  schema: z.strictObject({ labels: z.boolean().optional() }),
  effect: 'read',
  needsVision: true,
  async handler({ labels = false }, page) {
    await page.top({ ask: true });
    await ensureConnection(page);
    return new SnapshotManager(page).read(async (top) => {
      await top.call('release');
      const before = await marksOf(page, top, labels);
      const { data } = await top.tab.connection.send('Page.captureScreenshot', {
        format: 'jpeg',
        quality: 90,
        optimizeForSpeed: true,
      });
      // Asking the same document again proves that the pixels are its own, and catches a frame that came or moved.
      const after = await marksOf(page, top, false);
      const view = await top.call('look', { scope: 'view' });

      const { width, height } = before;
      const scale = imageScale(before);
      const canvas = new OffscreenCanvas(Math.round(width * scale), Math.round(height * scale));
      const pen = canvas.getContext('2d') as OffscreenCanvasRenderingContext2D;
      const bitmap = await createImageBitmap(new Blob([Uint8Array.fromBase64(data)]));
      pen.scale(scale, scale);
      pen.imageSmoothingQuality = 'high';
      pen.drawImage(bitmap, 0, 0, width, height);
      bitmap.close();
      const masks = [...before.masks, ...after.masks];
      draw(pen, { masks, labels: before.labels });
      const note = masks.length > 0 ? ' Grey boxes hide secrets, and frames that are not granted.' : '';
      return {
        text: `${headingOf(view)}\nScreenshot of ${canvas.width} by ${canvas.height} px; click_at takes these pixels.${note}`,
        image: await canvas.convertToBlob({ type: 'image/jpeg', quality: JPEG_QUALITY }),
      };
    });
  },
});
