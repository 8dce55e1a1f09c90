"use strict";

const { cards, frames, texts, ending, why, buried } = JSON.parse(document.getElementById("game").textContent);
const byId = (id) => document.getElementById(id);
const rankName = (rank) => (rank === "T" ? "10" : rank);
const table = byId("table");
const SYMBOLS = { S: "♠\uFE0E", H: "♥\uFE0E", D: "♦\uFE0E", C: "♣\uFE0E" };
const LABEL_HEIGHT = 18;
const LEAST_STEP = 12;
const LEAST_PITCH = 42;
const PLAY_MILLISECONDS = 900;
const IN_FLIGHT = 200;

let current = moveInAddress();
let timer = null;
let retry = null;

// The address keeps the place, since a phone discards the tab while its player is in the card app.
function moveInAddress() {
  return Math.min(texts.length, Number(/^#move=(\d+)$/.exec(location.hash)?.[1] ?? 0));
}

// Safari refuses more than 100 changes of address in 10 s, which a held key would make.
function keepPlace() {
  try {
    history.replaceState(null, "", `#move=${current}`);
  } catch {
    clearTimeout(retry);
    retry = setTimeout(keepPlace, 1000);
  }
}

function add(parent, tag, className = "", text = "") {
  const element = parent.appendChild(document.createElement(tag));
  element.className = className;
  element.textContent = text;
  return element;
}

const slots = frames[0].columns.map(() => add(table, "div", "slot"));
const labels = slots.map((_, index) => add(table, "div", "label", index + 1));
const homes = Array.from({ length: Math.floor(cards.length / 13) }, () => add(table, "div", "slot"));
const foot = add(table, "div", "foot");
const faces = cards.map(([rank, suit]) => {
  const card = add(table, "div", `card ${suit}`);
  const index = add(card, "b");
  add(index, "span", "", rankName(rank));
  add(index, "span", "", SYMBOLS[suit]);
  add(card, "i", "", SYMBOLS[suit]);
  return card;
});
const entries = texts.map((text, index) => {
  const button = add(add(byId("moves"), "li"), "button", "", text);
  button.dataset.number = index + 1;
  button.onclick = () => jump(index, false);
  return button;
});

function measure() {
  const pitch = Math.min(table.clientWidth / (slots.length + 0.2), Math.max(LEAST_PITCH, table.clientHeight / 6));
  const width = pitch * 0.92;
  const height = Math.min(width * 1.35, Math.max(24, table.clientHeight / 7 + (table.clientHeight - 300) / 5));
  const index = Math.min(20, Math.max(12, width * 0.3));
  for (const [name, pixels] of Object.entries({ width, height, index })) {
    table.style.setProperty(`--${name}`, `${pixels}px`);
  }
  const left = (table.clientWidth - pitch * slots.length + pitch - width) / 2;
  const top = height + 10 + LABEL_HEIGHT;
  const room = table.clientHeight - top - height - 6;
  return { x: (column) => left + column * pitch, top, room, index, width, height };
}

function place(element, x, y) {
  element.style.transform = `translate(${x}px, ${y}px)`;
}

function placeCard(number, x, y, layer, down, covered, flying) {
  const card = faces[number];
  place(card, x, y);
  card.style.zIndex = layer + (flying.includes(number) ? IN_FLIGHT : 1);
  card.classList.toggle("down", down);
  card.classList.toggle("covered", covered);
  card.classList.toggle("moving", frames[current].moving.includes(number));
}

// A tall column is squeezed until its cards can only just be read; after that the table scrolls.
// Returns where the column ends.
function drawColumn(size, frame, index, flying) {
  const column = frame.columns[index];
  const hidden = frame.hidden[index];
  const downShare = byId("peek").checked ? 1 : 0.4;
  const steps = Math.max(1, column.length - 1 - hidden + hidden * downShare);
  const step = Math.max(LEAST_STEP, Math.min(size.index * 1.45, size.room / steps));
  let y = size.top;
  column.forEach((number, height) => {
    placeCard(number, size.x(index), y, height, height < hidden, height + 1 < column.length, flying);
    faces[number].style.fontSize = `${Math.min(size.index, step - 1)}px`;
    y += height < hidden ? step * downShare : step;
  });
  place(slots[index], size.x(index), size.top);
  place(labels[index], size.x(index), size.top - LABEL_HEIGHT);
  const isTarget = frame.target === index;
  labels[index].classList.toggle("marked", isTarget || column.includes(frame.moving[0]));
  if (isTarget) (faces[column.at(-1)] ?? slots[index]).classList.add("target");
  return y - step + size.height;
}

// The stock is a pile, so its cards are shown in words, a deal to a line.
function drawStock({ stock }) {
  const list = byId("stock");
  list.hidden = !byId("peek").checked || !stock.length;
  list.replaceChildren();
  for (let start = 0; start < stock.length; start += slots.length) {
    const row = add(list, "span", "", start ? "then" : "Next deal");
    for (const [rank, suit] of stock.slice(start, start + slots.length).map((number) => cards[number])) {
      row.append(" ");
      add(row, "b", suit, rankName(rank) + SYMBOLS[suit]);
    }
  }
}

function drawTable(flying = []) {
  const frame = frames[current];
  drawStock(frame);
  const size = measure();
  const homeX = (index) => size.x(slots.length - homes.length + index);
  table.querySelector(".target")?.classList.remove("target");
  const ends = frame.columns.map((_, index) => drawColumn(size, frame, index, flying));
  // Cards glide, so the table is made as tall as they will need before it scrolls to them.
  place(foot, 0, Math.max(...ends));
  const source = frame.columns.findIndex((column) => column.includes(frame.moving[0]));
  const head = source < 0 ? 0 : ends[source] - size.height - (frame.moving.length - 1) * LEAST_STEP;
  const lowest = Math.max(ends[source] ?? 0, ends[frame.target] ?? 0) + 4;
  table.scrollTop = Math.max(Math.min(lowest - table.clientHeight, head - 2), (ends[source] ?? 0) + 2 - table.clientHeight);
  homes.forEach((home, index) => place(home, homeX(index), 5));
  frame.finished.forEach((run, index) =>
    run.forEach((number, height) => placeCard(number, homeX(index), 5, 13 - height, false, false, flying)));
  [...frame.stock].reverse().forEach((number, depth) => {
    const x = size.x(0) + Math.floor(depth / slots.length) * size.width * 0.22;
    placeCard(number, x, 5, depth, true, false, flying);
  });
}

// The list holds still under a pointer, or the second click of a pair would hit another move.
function drawControls(centre = true) {
  const atEnd = current === texts.length;
  byId("next").textContent = atEnd ? ending : `${current + 1} of ${texts.length}: ${texts[current]}`;
  byId("slider").value = current;
  byId("first").disabled = byId("back").disabled = current === 0;
  byId("last").disabled = byId("forward").disabled = atEnd;
  byId("play").textContent = timer ? "Pause" : "Play";
  const list = byId("moves");
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  if (atEnd) return;
  entries[current].setAttribute("aria-current", "step");
  if (centre) list.scrollTop = entries[current].offsetTop - (list.clientHeight - entries[current].offsetHeight) / 2;
}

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
  timer = null;
}

function jump(index, centre) {
  pause();
  show(index, centre);
}

function togglePlay() {
  if (timer) return jump(current);
  timer = setInterval(() => show(current + 1), PLAY_MILLISECONDS);
  show(current === texts.length ? 0 : current + 1);
}

function redrawAtOnce() {
  table.classList.add("still");
  table.classList.toggle("peek", byId("peek").checked);
  drawTable();
  void table.offsetHeight; // lay out now, while transitions are off
  table.classList.remove("still");
}

const actions = {
  first: () => jump(0),
  back: () => jump(current - 1),
  play: togglePlay,
  forward: () => jump(current + 1),
  last: () => jump(texts.length),
};
const keys = {
  Home: actions.first,
  ArrowLeft: actions.back,
  ArrowUp: actions.back,
  " ": () => texts.length && actions.play(),
  ArrowRight: actions.forward,
  ArrowDown: actions.forward,
  End: actions.last,
  f: () => byId("peek").click(),
};

for (const [id, action] of Object.entries(actions)) byId(id).onclick = action;
byId("slider").max = texts.length;
byId("slider").oninput = (event) => jump(Number(event.target.value));
byId("peek").onchange = redrawAtOnce;
byId("peek-label").hidden = !frames[0].stock.length && !frames[0].hidden.some(Boolean);
document.onkeydown = (event) => {
  // Space presses the control that has the focus, as on any page.
  const onControl = event.key === " " && event.target.matches("button, #peek");
  if (!keys[event.key] || onControl || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  keys[event.key]();
};
frames[0].columns.forEach((column, index) =>
  column.slice(0, buried[index] ?? 0).forEach((number) => faces[number].classList.add("buried")));
byId("why").textContent = why ? why + (buried.some(Boolean) ? " Those are shaded." : "") : "";
document.body.classList.toggle("no-line", !texts.length);
window.onhashchange = () => jump(moveInAddress());
new ResizeObserver(redrawAtOnce).observe(table);
drawControls();
redrawAtOnce();
