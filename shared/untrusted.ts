/** Marks text from a page or a tool as data. The text cannot close the mark itself. */
export function untrusted(text: string): string {
  return `<untrusted>\n${text.replace(/<(?=\s*\/?\s*untrusted)/gi, '‹')}\n</untrusted>`;
}
