// The replay page. The referee has worked out every frame.

import { find, make } from "./dom.js";
import { CardTable } from "./table.js";

/** @import { Frame } from "./protocol.js" */

/**
 * @typedef {object} Game
 * @property {string[]} cards
 * @property {Frame[]} frames
 * @property {string[]} texts of the moves
 * @property {string} ending
 * @property {string} why
 * @property {number[]} buried how many of each column's cards can never be uncovered
 */

const PLAY_MILLISECONDS = 900;

/** @type {Game} */
const game = JSON.parse(find("game", HTMLScriptElement).text);
const { cards, frames, texts } = game;
const table = new CardTable(find("felt", HTMLElement));
const [peek, slider] = ["peek", "slider"].map((id) => find(id, HTMLInputElement));
const list = find("moves", HTMLOListElement);
const button = (/** @type {string} */ id) => find(id, HTMLButtonElement);
const buried = frames[0].columns.flatMap((column, index) =>
  column.slice(0, game.buried[index] ?? 0),
);
const entries = texts.map((text, index) => {
  const entry = make("button", { onclick: () => jump(index, false) }, text);
  entry.dataset.number = String(index + 1);
  return entry;
});

let current = moveInAddress();
let timer = 0;
let retry = 0;

// The address keeps the place, since a phone discards the tab while its player is in the card app.
// It has the number of the move that the caption shows.
function moveInAddress() {
  const next = Number(/^#move=(\d+)$/.exec(location.hash)?.[1] ?? 1);
  return Math.max(0, Math.min(texts.length, next - 1));
}

// Safari refuses more than 100 changes of address in 10 s, which a held key would make.
function keepPlace() {
  if (location.protocol === "about:") return; // within the coach's page it has no address
  try {
    history.replaceState(null, "", `#move=${current + 1}`);
  } catch {
    clearTimeout(retry);
    retry = setTimeout(keepPlace, 1000);
  }
}

// The list holds still under a pointer, or the second click of a pair would hit another move.
function drawControls(centre = true) {
  const atEnd = current === texts.length;
  const caption = atEnd ? game.ending : `${current + 1} of ${texts.length}: ${texts[current]}`;
  find("next", HTMLElement).textContent = caption;
  slider.value = String(current);
  for (const id of ["first", "back"]) button(id).disabled = current === 0;
  for (const id of ["last", "forward"]) button(id).disabled = atEnd;
  button("play").textContent = timer ? "Pause" : "Play";
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  if (atEnd) return;
  const { offsetTop, offsetHeight } = entries[current];
  entries[current].ariaCurrent = "step";
  if (centre) list.scrollTop = offsetTop - (list.clientHeight - offsetHeight) / 2;
}

/** @param {number[]} [flying] */
function drawTable(flying) {
  table.draw({ cards, frame: frames[current], peeks: peek.checked, marks: { buried } }, flying);
}

/** @type {(index: number, centre?: boolean) => void} */
function show(index, centre) {
  const before = current;
  current = Math.max(0, Math.min(texts.length, index));
  if (current === texts.length) pause();
  drawControls(centre); // first, since a long caption takes room from the table
  drawTable(Math.abs(current - before) === 1 ? frames[Math.min(current, before)].moving : []);
  keepPlace();
}

function pause() {
  clearInterval(timer);
  timer = 0;
}

/** @type {(index: number, centre?: boolean) => void} */
function jump(index, centre) {
  pause();
  show(index, centre);
}

function togglePlay() {
  if (timer) return jump(current);
  timer = setInterval(() => show(current + 1), PLAY_MILLISECONDS);
  show(current === texts.length ? 0 : current + 1);
}

const actions = {
  first: () => jump(0),
  back: () => jump(current - 1),
  play: togglePlay,
  forward: () => jump(current + 1),
  last: () => jump(texts.length),
};
/** @type {Record<string, () => unknown>} */
const keys = {
  Home: actions.first,
  ArrowLeft: actions.back,
  ArrowUp: actions.back,
  " ": () => texts.length && actions.play(),
  ArrowRight: actions.forward,
  ArrowDown: actions.forward,
  End: actions.last,
  f: () => peek.click(),
};

for (const [id, action] of Object.entries(actions)) button(id).onclick = action;
list.append(...entries.map((entry) => make("li", {}, entry)));
slider.max = String(texts.length);
slider.oninput = () => jump(Number(slider.value));
peek.onchange = () => drawTable();
find("peek-label", HTMLElement).hidden = !frames[0].stock.length && !frames[0].hidden.some(Boolean);
document.onkeydown = (event) => {
  // Space presses the control that has the focus, as on any page.
  const onControl = event.key === " " && document.activeElement?.matches("button, #peek");
  if (!keys[event.key] || onControl || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  keys[event.key]();
};
find("why", HTMLElement).textContent = game.why + (buried.length ? " Those are shaded." : "");
document.body.classList.toggle("no-line", !texts.length);
window.onhashchange = () => jump(moveInAddress());
drawControls();
drawTable();
