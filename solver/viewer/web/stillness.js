// A worker that asks for looks at a shared window, and answers with a picture once that has changed
// and then stood still, so that no card is in flight. Browsers slow a hidden tab's timers, and the
// tab is hidden while its player is in their app. They do not slow a worker's.

const LOOK_MILLISECONDS = 150;
const STILL_LOOKS = 2;
const WIDEST_FRAME = 2560;
const THUMBNAIL = { width: 320, height: 200 };
const CHANGED_SHARE = 0.0008; // of a thumbnail's pixels: more than a clock's digits, less than a card

/** @type {Record<"before" | "sent", Uint8ClampedArray | undefined>} */
const thumbnails = { before: undefined, sent: undefined };
let stillness = 0;

/** @type {(frame: ImageBitmap, size: { width: number, height: number }) => OffscreenCanvasRenderingContext2D} */
function drawn(frame, { width, height }) {
  const pen = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!pen) throw new Error("this browser cannot draw in a worker");
  pen.drawImage(frame, 0, 0, width, height);
  return pen;
}

/** @type {(one: Uint8ClampedArray | undefined, other: Uint8ClampedArray) => boolean} */
function differ(one, other) {
  if (!one) return true;
  let count = 0;
  for (let i = 0; i < one.length; i += 4) {
    if (Math.abs(one[i] - other[i]) + Math.abs(one[i + 1] - other[i + 1]) > 40) count += 1;
  }
  return count > (CHANGED_SHARE * one.length) / 4;
}

/** @param {ImageBitmap} frame */
async function pictureIfNew(frame) {
  const now = drawn(frame, THUMBNAIL).getImageData(0, 0, THUMBNAIL.width, THUMBNAIL.height).data;
  stillness = differ(thumbnails.before, now) ? 0 : stillness + 1;
  thumbnails.before = now;
  if (stillness < STILL_LOOKS || !differ(thumbnails.sent, now)) return null;
  thumbnails.sent = now;
  const scale = Math.min(1, WIDEST_FRAME / frame.width);
  const size = { width: frame.width * scale, height: frame.height * scale };
  return drawn(frame, size).canvas.convertToBlob();
}

// It is given a frame, or null if there is none yet. Each answer, a picture or null, asks for another.
self.onmessage = async (/** @type {MessageEvent<ImageBitmap | null>} */ { data: frame }) => {
  const picture = frame && (await pictureIfNew(frame));
  frame?.close();
  setTimeout(() => self.postMessage(picture), picture ? 0 : LOOK_MILLISECONDS);
};
