import { PDFDocument } from 'pdf-lib';

/** A PDF with the given lines on each page. */
export async function pdfOf(pages) {
  const pdf = await PDFDocument.create();
  for (const lines of pages) pdf.addPage().drawText(lines.join('\n'), { x: 30, y: 800, size: 9, lineHeight: 14 });
  return Buffer.from(await pdf.save());
}
