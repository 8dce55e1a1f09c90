"use strict";
// Screenshots, and the frames of a shared window. Both go only to the server that gave this page.

const LARGEST_PICTURE = 32 << 20;
const WIDEST_FRAME = 2560;
const LOOK_MILLISECONDS = 150;
const THUMBNAIL = [320, 200];
const CHANGED_SHARE = 0.0008; // of a thumbnail's pixels: more than a clock's digits, less than a card

let shared = null; // the stream
let lastFrame = null;
let hasPicture = false;

async function sendPicture(file) {
  if (file.size > LARGEST_PICTURE) return showFault("the picture is larger than 32 MB");
  if (await post("picture", file)) await showPicture(file);
}

// The part that shows the table stands beside it, for as long as that is in the editor.
async function showPicture(file) {
  // A browser may not know a format that the server does.
  const part = file && game.box && (await createImageBitmap(file, ...game.box).catch(() => null));
  hasPicture = Boolean(part);
  if (!hasPicture) return;
  Object.assign(byId("picture"), { width: part.width, height: part.height }).getContext("2d").drawImage(part, 0, 0);
}

function drawn(video, width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  context.drawImage(video, 0, 0, width, height);
  return context;
}

function differ(one, other) {
  if (!one || !other) return true;
  let count = 0;
  for (let i = 0; i < one.length; i += 4) count += Math.abs(one[i] - other[i]) + Math.abs(one[i + 1] - other[i + 1]) > 40;
  return count > (CHANGED_SHARE * one.length) / 4;
}

function stopSharing() {
  shared?.getTracks().forEach((track) => track.stop());
  shared = null;
  inTurn(() => {});
}

async function toggleSharing() {
  if (shared) return stopSharing();
  try {
    shared = await navigator.mediaDevices.getDisplayMedia({ video: { displaySurface: "window", frameRate: 10 } });
  } catch (error) {
    return showFault(error.name === "NotAllowedError" ? "" : `the window cannot be shared: ${error.message}`);
  }
  shared.getVideoTracks()[0].onended = stopSharing;
  const video = Object.assign(document.createElement("video"), { srcObject: shared, muted: true });
  await video.play();
  inTurn(() => {});
  watch(shared, video);
}

// A frame is sent once the window has stood still for two looks, so none has cards in flight.
async function watch(stream, video) {
  let [before, sent, stillness] = [null, null, 0];
  while (shared === stream) {
    await new Promise((wake) => setTimeout(wake, LOOK_MILLISECONDS));
    if (!video.videoWidth) continue;
    const now = drawn(video, ...THUMBNAIL).getImageData(0, 0, ...THUMBNAIL).data;
    [before, stillness] = [now, differ(before, now) ? 0 : stillness + 1];
    if (stillness < 2 || !differ(sent, now) || game.draft || document.querySelector("dialog[open]")) continue;
    const scale = Math.min(1, WIDEST_FRAME / video.videoWidth);
    const { canvas } = drawn(video, video.videoWidth * scale, video.videoHeight * scale);
    [sent, lastFrame] = [now, await new Promise((made) => canvas.toBlob(made))];
    await inTurn(async () => (await post("picture", lastFrame, "&live")) && showPicture(lastFrame));
  }
}

function takePicture(event, files) {
  if (!files.length) return;
  event.preventDefault();
  const [file] = files;
  inTurn(() => sendPicture(file));
}

for (const id of ["choose", "choose-first"]) byId(id).onclick = () => byId("file").click();
for (const id of ["share", "share-first"]) {
  Object.assign(byId(id), { onclick: toggleSharing, hidden: !navigator.mediaDevices?.getDisplayMedia });
}
byId("file").onchange = (event) => {
  takePicture(event, event.target.files);
  event.target.value = "";
};
document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => takePicture(event, event.dataTransfer.files);
document.onpaste = (event) => takePicture(event, event.clipboardData.files);
