const LONGEST_SIDE = 1568;
const MOST_BYTES = 3 * 2 ** 20;

/** A picture that every provider takes. One that is refused would spoil each later request of its conversation. */
export async function fitPicture(picture: Blob): Promise<Blob> {
  const bitmap = await createImageBitmap(picture);
  const scale = Math.min(1, LONGEST_SIDE / Math.max(bitmap.width, bitmap.height));
  const canvas = new OffscreenCanvas(Math.ceil(bitmap.width * scale), Math.ceil(bitmap.height * scale));
  canvas.getContext('2d')?.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  const lossless = await canvas.convertToBlob();
  return lossless.size <= MOST_BYTES ? lossless : canvas.convertToBlob({ type: 'image/jpeg' });
}
