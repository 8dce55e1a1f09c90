// Watching the window of the player's app. Its frames go where a screenshot goes, and nowhere else.

import { make } from "./dom.js";
import { inBase64 } from "./files.js";

/** @import { Talk } from "./talk.js" */

const REFUSED =
  "The browser did not share a window. Tap Watch again and choose your app's window, or give a screenshot.";
const INSECURE =
  "A browser shares a window only with a page on its own computer. Start Cobweb there without --host, or give screenshots.";
const UNABLE = "This browser cannot share a window, as no phone's can. Give screenshots instead.";

/**
 * It ends when the player stops sharing, or at a call of what it returns.
 * @param {Talk} talk
 * @param {() => void} onEnd
 */
export async function watchWindow(talk, onEnd) {
  if (!navigator.mediaDevices?.getDisplayMedia) {
    const isPhone = matchMedia("(pointer: coarse)").matches;
    throw new Error(isSecureContext || isPhone ? UNABLE : INSECURE);
  }
  const stream = await navigator.mediaDevices
    .getDisplayMedia({ video: { displaySurface: "window", frameRate: 10 } })
    .catch((error) => {
      throw new Error(error.name === "NotAllowedError" ? REFUSED : `${REFUSED} (${error.message})`);
    });
  const video = make("video", { srcObject: stream, muted: true, playsInline: true });
  const worker = new Worker(new URL("stillness.js", import.meta.url), { type: "module" });
  let isOn = true;
  function stop() {
    isOn = false;
    worker.terminate();
    for (const track of stream.getTracks()) track.stop();
    onEnd();
  }
  /** @param {Blob | null} picture */
  async function look(picture) {
    const value = picture && (await inBase64(picture));
    if (value) await talk.give(() => (isOn ? { do: "watch", value } : null));
    const frame = await createImageBitmap(video).catch(() => null);
    worker.postMessage(frame, frame ? [frame] : []);
  }
  stream.getVideoTracks()[0].onended = stop;
  worker.onmessage = ({ data }) => look(data);
  video.play().catch(() => {}); // it is refused only if the sharing has ended already
  look(null);
  return stop;
}
