// The page's running text.
import { touches } from '../geometry.ts';
import { readable } from '../text.ts';
import type { Context, LineWriter } from './line-writer.ts';
import { isInView, rectOf } from './region.ts';

export function writeText(writer: LineWriter, node: Text, context: Context): void {
  const text = node.data;
  if (context.inLabel || context.isMuted) return;
  if (context.keepsSpaces) writeLines(writer, node, context);
  else if (text.trim()) writeWords(writer, text, node, context);
  else writer.space();
}

function writeLines(writer: LineWriter, node: Text, context: Context): void {
  const { region } = context;
  if (region.isShut || region.isTransparent) return;
  // One node can hold a whole file, so each of its lines is placed by its share of the height.
  const lines = readable(node.data).split('\n');
  const box = region.straddles ? rectOf(node) : undefined;
  lines.forEach((line, index) => {
    if (index > 0) writer.break();
    const edge = (row: number): number => (box ? box.top + (box.height * row) / lines.length : 0);
    const inView = box
      ? touches({ left: box.left, right: box.right, top: edge(index), bottom: edge(index + 1) }, region.clip)
      : region.inView;
    if (line) writer.write(line, inView, context);
  });
}

export function writeWords(writer: LineWriter, text: string, node: Element | Text, context: Context): void {
  const { region } = context;
  if (region.isShut || region.isTransparent) return;
  const words = readable(text);
  writer.write(writer.rowDepth > 0 ? words.replaceAll('|', '\\|') : words, isInView(node, region), context);
}
