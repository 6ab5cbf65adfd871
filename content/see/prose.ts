// The page's running text.
import { rectOf, touches } from '../geometry.ts';
import { isRaisedNumber, readable, standApart } from '../text.ts';
import type { Context, LineWriter } from './line-writer.ts';
import { generatedText } from './names.ts';
import { isInView } from './region.ts';

export function writeText(writer: LineWriter, node: Text, context: Context): void {
  const text = node.data;
  if (context.inLabel || context.isMuted) return;
  if (context.keepsSpaces) writeLines(writer, node, context);
  else if (text.trim()) writeStyled(writer, node, context);
  else writer.space();
}

/** Without their marks, an old price reads as the price, and 10³ as 103. */
function writeStyled(writer: LineWriter, node: Text, context: Context): void {
  if (context.region.isShut || context.region.isTransparent) return;
  if (standApart(writer.lastText, node)) writer.space();
  if (context.isStruck) writer.mark('~~', context);
  if (isRaisedNumber(node)) writer.mark('^', context);
  writeWords(writer, node.data, node, context);
  if (context.isStruck) writer.mark('~~', context);
}

/** Words that only a style sheet puts into an empty element, such as a badge's. */
export function writeGenerated(writer: LineWriter, element: Element, context: Context): void {
  if (context.inLabel || context.isMuted || element.ariaHidden === 'true') return;
  const text = generatedText(element, '::before') + generatedText(element, '::after');
  if (/[\p{L}\d]/u.test(text)) writeWords(writer, text, element, context);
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
    if (line) writer.write(line, inView, context).sources.push(node);
  });
}

export function writeWords(writer: LineWriter, text: string, node: Element | Text, context: Context): void {
  const { region } = context;
  if (region.isShut || region.isTransparent) return;
  const words = readable(text);
  writer
    .write(writer.rowDepth > 0 ? words.replaceAll('|', '\\|') : words, isInView(node, region), context)
    .sources.push(node);
}
