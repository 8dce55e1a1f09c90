// The coach's page: it joins the player's hands, the talk with Python, and the screen.

import { find } from "./dom.js";
import { askForFile, giveFile, takeFiles } from "./files.js";
import { canFloat, float } from "./floating.js";
import { handOver, takeLinkedPosition } from "./handouts.js";
import { ignoreDoubleTaps } from "./hurry.js";
import { CardEntry } from "./keypad.js";
import { listenToKeys } from "./keys.js";
import { runtime } from "./python.js";
import { Screen } from "./screen.js";
import { ifOffered, Talk } from "./talk.js";
import { watchWindow } from "./watch.js";

/** @import { Choose } from "./controls.js" */
/** @import { Prompt } from "./protocol.js" */

const element = (/** @type {string} */ id) => find(id, HTMLElement);
const [panel, stale] = [element("panel"), find("stale", HTMLDialogElement)];
const entry = new CardEntry();
const screen = new Screen({ choose, press, tap }, entry);
const talk = new Talk({ show, work, complain: (text) => screen.complain(text) });

/** @type {(() => void) | undefined} */
let stopWatching;
/** @type {Window | null} */
let floating = null;

/** @type {Choose} */
function choose({ command, needs }, value) {
  if (needs === "window") startWatching();
  else if (needs) askForFile(needs);
  else if (command.do === "unwatch" && stopWatching) stopWatching();
  else talk.give(ifOffered(command, value));
}

/** @param {string} key */
function press(key) {
  talk.give(({ keypad }) => entry.press(keypad, key));
}

/** @type {(card: number, column: number) => void} */
function tap(card, column) {
  const board = screen.prompt?.board;
  const command = board?.card_taps[card] ?? board?.column_taps[column];
  if (command) talk.give(ifOffered(command));
}

/** @param {Prompt} prompt */
function show(prompt) {
  screen.draw(prompt);
  drawWatching();
  if (prompt.handout) handOver(prompt.handout);
  if (!prompt.is_stale) return;
  element("stale-text").textContent = prompt.error;
  stale.showModal();
  element("resume").blur(); // or a key that was typed ahead would press it
}

/** @param {string | null} text */
function work(text) {
  document.body.ariaBusy = String(text !== null);
  element("work").textContent = text;
}

function drawWatching() {
  element("watch").hidden = !stopWatching;
  element("watch-text").textContent = screen.prompt?.watch || "Looking at your app…";
}

async function startWatching() {
  try {
    stopWatching?.();
    stopWatching = await watchWindow(talk, endWatching);
    drawWatching();
  } catch (error) {
    screen.complain(/** @type {Error} */ (error).message);
  }
}

function endWatching() {
  stopWatching = undefined;
  floating?.close();
  drawWatching();
  talk.give(({ watch }) => (watch ? { do: "unwatch" } : null));
}

function resume() {
  stale.close();
  talk.resume();
}

function openLink() {
  const value = takeLinkedPosition();
  if (value !== null) talk.give(() => ({ do: "paste", value }), "Opening the link…");
}

runtime.onLoading = (share) => {
  element("loading").hidden = share === 1;
  find("loaded", HTMLProgressElement).value = share;
};
runtime.onUnkept = (cause) => {
  element("unkept").textContent = cause;
};
runtime.onShared = (file) => giveFile(talk, file);
Object.assign(element("stop"), { hidden: !runtime.stop, onclick: runtime.stop });
window.onhashchange = openLink;
element("open-menu").onclick = () => find("menu", HTMLDialogElement).showModal();
element("resume").onclick = resume;
stale.oncancel = resume;
element("unwatch").onclick = () => stopWatching?.();
element("float").hidden = !canFloat;
element("float").onclick = async () => {
  floating = await float(panel);
};
ignoreDoubleTaps(document);
listenToKeys(talk, entry);
takeFiles(talk);
openLink();
endWatching(); // a reload ends any sharing
