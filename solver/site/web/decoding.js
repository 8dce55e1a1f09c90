// Decoding a picture for Python, which has nothing to do it with here.

const ROWS_AT_ONCE = 256; // so that there is never a second copy of a large picture

/**
 * @param {Uint8Array<ArrayBuffer>} content
 * @param {{ most: number, useful: number, felt: number[] }} wishes
 * @param {(width: number, height: number, columns: number, rows: number) => any} makeRoom
 */
export async function decode(content, { most, useful, felt }, makeRoom) {
  const picture = await createImageBitmap(new Blob([content])).catch(() => null);
  const { width, height } = picture ?? { width: 0, height: 0 };
  if (!picture || width * height > most) return makeRoom(width, height, 0, 0).destroy();
  const factor = Math.ceil(Math.sqrt((width * height) / useful));
  const [columns, rows] = [Math.ceil(width / factor), Math.ceil(height / factor)];
  const pen = new OffscreenCanvas(columns, ROWS_AT_ONCE).getContext("2d", {
    willReadFrequently: true,
  });
  if (!pen) throw new Error("this browser cannot draw in a worker");
  Object.assign(pen, { fillStyle: `rgb(${felt})`, imageSmoothingQuality: "high" });
  const room = makeRoom(width, height, columns, rows);
  const buffer = room.getBuffer("u8");
  const pixels = buffer.data;
  for (let top = 0, at = 0; top < rows; top += ROWS_AT_ONCE) {
    pen.fillRect(0, 0, columns, ROWS_AT_ONCE);
    pen.drawImage(picture, 0, -top, columns, rows);
    const { data } = pen.getImageData(0, 0, columns, Math.min(ROWS_AT_ONCE, rows - top));
    for (let i = 0; i < data.length; i += 4, at += 3) {
      pixels[at] = data[i];
      pixels[at + 1] = data[i + 1];
      pixels[at + 2] = data[i + 2];
    }
  }
  buffer.release();
  room.destroy();
  picture.close();
}
