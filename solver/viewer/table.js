"use strict";
// Draws a card table for the replay page and the coach's. A frame lists the cards of each pile by
// number, with the `moving` ones and their `target` column.

const byId = (id) => document.getElementById(id);
const rankName = (rank) => (rank === "T" ? "10" : rank);
const table = byId("table");
const SYMBOLS = { S: "♠\uFE0E", H: "♥\uFE0E", D: "♦\uFE0E", C: "♣\uFE0E", "?": "" };
const LABEL_HEIGHT = 18;
const LEAST_STEP = 12;
const LEAST_PITCH = 42;
const IN_FLIGHT = 200;

let names, slots, labels, homes, foot, faces;

function add(parent, tag, className = "", text = "") {
  const element = parent.appendChild(document.createElement(tag));
  element.className = className;
  element.textContent = text;
  return element;
}

function setTable(cards, width) {
  table.replaceChildren();
  slots = Array.from({ length: width }, () => add(table, "div", "slot"));
  const ruler = add(table, "div", "ruler");
  labels = slots.map((_, index) => add(ruler, "div", "label", index + 1));
  homes = Array.from({ length: Math.floor(cards.length / 13) }, () => add(table, "div", "slot"));
  foot = add(table, "div", "foot");
  faces = cards.map(() => add(table, "div", "card"));
  nameCards(cards);
}

function nameCards(cards) {
  names = cards;
  cards.forEach(([rank, suit], number) => {
    const card = faces[number];
    card.replaceChildren();
    card.className = `card ${suit === "?" ? "unknown" : suit}`;
    const index = add(card, "b");
    add(index, "span", "", rankName(rank));
    add(index, "span", "", SYMBOLS[suit]);
    add(card, "i", "", SYMBOLS[suit]);
  });
}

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
  table.style.setProperty("--ruler", `${top - LABEL_HEIGHT}px`);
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
  place(labels[index], size.x(index), 1);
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
    listCards(start ? "then" : "Next deal", stock.slice(start, start + slots.length));
  }
}

function listCards(heading, numbers) {
  const row = add(byId("stock"), "span", "", heading);
  for (const number of numbers) {
    const [rank, suit] = names[number];
    row.append(" ");
    add(row, "b", suit, rankName(rank) + SYMBOLS[suit]).dataset.number = number;
  }
}

function drawTable(frame, flying = []) {
  faces.forEach((card, number) => card.classList.toggle("moving", frame.moving.includes(number)));
  drawStock(frame);
  const size = measure();
  const homeX = (index) => size.x(slots.length - homes.length + index);
  table.querySelector(".target")?.classList.remove("target");
  const ends = frame.columns.map((_, index) => drawColumn(size, frame, index, flying));
  // Cards glide, so the table is made as tall as they will need before it scrolls to them.
  foot.style.height = `${Math.max(...ends) - size.top + 4}px`;
  const source = frame.columns.findIndex((column) => column.includes(frame.moving[0]));
  const head = source < 0 ? 0 : ends[source] - size.height - (frame.moving.length - 1) * LEAST_STEP;
  const lowest = Math.max(ends[source] ?? 0, ends[frame.target] ?? 0) + 4;
  table.scrollTop = Math.max(Math.min(lowest - table.clientHeight, head - 2 - LABEL_HEIGHT), (ends[source] ?? 0) + 2 - table.clientHeight);
  homes.forEach((home, index) => place(home, homeX(index), 5));
  frame.finished.forEach((run, index) =>
    run.forEach((number, height) => placeCard(number, homeX(index), 5, 13 - height, false, false, flying)));
  [...frame.stock].reverse().forEach((number, depth) => {
    const x = size.x(0) + Math.floor(depth / slots.length) * size.width * 0.22;
    placeCard(number, x, 5, depth, true, false, flying);
  });
}

function drawAtOnce(frame) {
  table.classList.add("still");
  table.classList.toggle("peek", byId("peek").checked);
  drawTable(frame);
  void table.offsetHeight; // lay out now, while transitions are off
  table.classList.remove("still");
}
