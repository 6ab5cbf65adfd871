/** Decodes an image in a page, and returns its width, its height and the middle of all that is red in it. */
export async function measureImage(base64) {
  const bitmap = await createImageBitmap(new Blob([Uint8Array.fromBase64(base64)]));
  const { width, height } = bitmap;
  const pen = new OffscreenCanvas(width, height).getContext('2d');
  pen.drawImage(bitmap, 0, 0);
  const { data } = pen.getImageData(0, 0, width, height);
  const red = { x: 0, y: 0, count: 0 };
  for (let pixel = 0; pixel < width * height; pixel++) {
    if (data[pixel * 4] < 200 || data[pixel * 4 + 1] > 60) continue;
    red.x += pixel % width;
    red.y += Math.floor(pixel / width);
    red.count++;
  }
  return { width, height, red: red.count > 0 ? { x: red.x / red.count, y: red.y / red.count } : null };
}

export async function colourAt(page, base64, x, y) {
  const [red, , blue] = await page.evaluate(
    async ([base64, x, y]) => {
      const pen = new OffscreenCanvas(1, 1).getContext('2d');
      pen.drawImage(await createImageBitmap(new Blob([Uint8Array.fromBase64(base64)])), -x, -y);
      return [...pen.getImageData(0, 0, 1, 1).data];
    },
    [base64, x, y],
  );
  if (Math.abs(red - blue) < 20) return 'grey';
  return red > blue ? 'red' : 'blue';
}
