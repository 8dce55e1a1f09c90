// A card table, for the coach's page and the replay. A frame lists each pile's cards by number.

import { faceOf, rankName, SYMBOLS } from "./cards.js";
import { make } from "./dom.js";
import { fan } from "./fanning.js";

/** @import { Frame } from "./protocol.js" */

/**
 * @typedef {object} Scene
 * @property {string[]} cards
 * @property {Frame} frame
 * @property {boolean} peeks whether the known cards that are out of sight show
 * @property {string[]} [labels]
 * @property {Record<string, number[]>} [marks] the cards that have each class
 */

const LABEL_HEIGHT = 18;
const LEAST_PITCH = 42;
const IN_FLIGHT = 200; // layers
const RUN_LENGTH = 13;

const div = (/** @type {string} */ className) => make("div", { className });

export class CardTable {
  #list = make("p", { className: "known", hidden: true });
  #table = make("div", { className: "table", role: "img", tabIndex: 0 });
  #foot = div("foot");
  /** @type {Record<"faces" | "slots" | "labels" | "homes", HTMLElement[]>} */
  #parts = { faces: [], slots: [], labels: [], homes: [] };
  /** @type {Scene | undefined} */
  #scene;

  /**
   * @param {HTMLElement} felt
   * @param {(card: number, column: number) => void} [onTap] either is -1 if none was hit
   */
  constructor(felt, onTap) {
    felt.append(this.#list, this.#table);
    felt.onclick = ({ target }) => target instanceof Element && onTap?.(...this.#hitBy(target));
    new ResizeObserver(() => this.#scene && this.draw(this.#scene)).observe(this.#table);
  }

  /**
   * @param {Scene} scene
   * @param {number[]} [flying] cards that glide above the rest. With none given, nothing glides.
   */
  draw(scene, flying) {
    const { cards, frame, peeks, marks = {} } = scene;
    const { faces, slots } = this.#parts;
    const isNew = faces.length !== cards.length || slots.length !== frame.columns.length;
    if (isNew) this.#build(scene);
    this.#name(scene, isNew ? [] : (this.#scene?.cards ?? []));
    this.#scene = scene;
    this.#table.classList.toggle("still", isNew || !flying);
    this.#table.classList.toggle("peek", peeks);
    this.#listKnown(scene);
    this.#lay(scene, flying ?? []);
    for (const [mark, numbers] of Object.entries({ ...marks, moving: frame.moving })) {
      for (const number of numbers) {
        this.#parts.faces[number].classList.add(mark);
        this.#list.querySelector(`[data-number="${number}"]`)?.classList.add(mark);
      }
    }
    void this.#table.offsetHeight; // lay out now, while any gliding is off
  }

  /** @param {Scene} scene */
  #build({ cards, frame }) {
    const slots = frame.columns.map(() => div("slot"));
    const labels = frame.columns.map(() => div("label"));
    const homes = Array.from({ length: Math.floor(cards.length / RUN_LENGTH) }, () => div("slot"));
    const faces = cards.map(() => div("card"));
    const ruler = make("div", { className: "ruler" }, ...labels);
    this.#table.replaceChildren(...slots, ruler, ...homes, this.#foot, ...faces);
    this.#parts = { faces, slots, labels, homes };
  }

  /**
   * @param {Scene} scene
   * @param {string[]} before
   */
  #name({ cards, frame, labels }, before) {
    cards.forEach((card, number) => {
      const [rank, suit] = card;
      const face = this.#parts.faces[number];
      face.className = `card ${suit === "?" ? "unknown" : suit}`;
      if (card === before[number]) return;
      const index = make(
        "b",
        {},
        make("span", {}, rankName(rank)),
        make("span", {}, SYMBOLS[suit]),
      );
      face.replaceChildren(index, make("i", {}, SYMBOLS[suit]));
    });
    const texts = frame.columns.map((column, index) => {
      this.#parts.labels[index].textContent = labels?.[index] ?? String(index + 1);
      const faceUp = column.slice(frame.hidden[index]).map((number) => faceOf(cards[number]));
      return `Column ${index + 1}: ${frame.hidden[index]} face down, ${faceUp.join(" ")}`;
    });
    this.#table.ariaLabel = `The table. ${texts.join(". ")}`;
  }

  /**
   * The stock and the finished runs are piles, so their cards are listed, a deal to a line.
   * @param {Scene} scene
   */
  #listKnown({ cards, frame, peeks }) {
    const row = (/** @type {string} */ heading, /** @type {number[]} */ numbers) => {
      const names = numbers.map((number) => {
        const name = make("b", { className: cards[number][1] }, faceOf(cards[number]));
        name.dataset.number = String(number);
        return name;
      });
      return make("span", {}, heading, ...names.flatMap((name) => [" ", name]));
    };
    const width = frame.columns.length;
    const deals = Array.from({ length: Math.ceil(frame.stock.length / width) }, (_, deal) =>
      row(deal ? "then" : "Next deal", frame.stock.slice(deal * width, (deal + 1) * width)),
    );
    const rows = peeks ? [...deals, ...frame.finished.map((run) => row("Finished", run))] : [];
    this.#list.replaceChildren(...rows);
    Object.assign(this.#list, { hidden: !rows.length, tabIndex: 0 });
  }

  /** @param {Frame} frame */
  #measure({ columns, stock, finished }) {
    const { clientWidth, clientHeight, style } = this.#table;
    const tallest = Math.max(LEAST_PITCH, clientHeight / 6);
    const pitch = Math.min(clientWidth / (columns.length + 0.2), tallest);
    const width = pitch * 0.92;
    const height = Math.min(
      width * 1.35,
      Math.max(24, clientHeight / 7 + (clientHeight - 300) / 5),
    );
    const index = Math.min(20, Math.max(12, width * 0.3));
    const hasShelf = stock.length > 0 || finished.length > 0;
    const ruler = hasShelf ? height + 10 : 4;
    for (const [name, pixels] of Object.entries({ width, height, index, ruler })) {
      style.setProperty(`--${name}`, `${pixels}px`);
    }
    const left = (clientWidth - pitch * columns.length + pitch - width) / 2;
    const x = (/** @type {number} */ column) => left + column * pitch;
    return { x, top: ruler + LABEL_HEIGHT, index, width, height, hasShelf };
  }

  /**
   * @param {Scene} scene
   * @param {number[]} flying
   */
  #lay({ frame, peeks, marks }, flying) {
    const { faces, slots, labels, homes } = this.#parts;
    const size = this.#measure(frame);
    const inSight = this.#table.clientHeight - size.height - 6;
    const inFocus = [...frame.moving, ...(marks?.chosen ?? [])];
    /** @type {(number: number, x: number, y: number, layer: number, ...kinds: string[]) => void} */
    const put = (number, x, y, layer, ...kinds) => {
      place(faces[number], x, y);
      faces[number].style.zIndex = String(layer + (flying.includes(number) ? IN_FLIGHT : 1));
      faces[number].classList.add(...kinds.filter(Boolean));
    };
    const columns = frame.columns.map((column, index) => {
      const [hidden, isTarget] = [frame.hidden[index], frame.target === index];
      const first = column.findIndex((number) => inFocus.includes(number));
      const moving = column.filter((number) => frame.moving.includes(number)).length;
      const most = isTarget || moving ? inSight - LABEL_HEIGHT : Number.POSITIVE_INFINITY;
      const { tops, step } = fan(
        { cards: column.length, hidden, moving, downShare: peeks ? 1 : 0.4 },
        { widest: size.index * 1.45, room: inSight - size.top, most },
      );
      column.forEach((number, height) => {
        const kinds = [height < hidden ? "down" : "", height + 1 < column.length ? "covered" : ""];
        put(number, size.x(index), size.top + tops[height], height, ...kinds);
        faces[number].style.fontSize = `${Math.min(size.index, step - 1)}px`;
      });
      place(slots[index], size.x(index), size.top);
      place(labels[index], size.x(index), 1);
      slots[index].classList.toggle("target", isTarget && !column.length);
      faces[column[column.length - 1]]?.classList.toggle("target", isTarget);
      labels[index].classList.toggle("marked", isTarget || moving > 0);
      const end = size.top + (tops.at(-1) ?? 0) + size.height;
      const focus = first < 0 ? 0 : size.top + tops[first] + size.height;
      return { end, needed: isTarget || moving ? end : focus };
    });
    // Cards glide, so the table is made as tall as they will need before it scrolls to them.
    this.#foot.style.height = `${Math.max(...columns.map(({ end }) => end)) - size.top + 4}px`;
    const lowest = Math.max(...columns.map(({ needed }) => needed));
    this.#table.scrollTop = lowest + 4 - this.#table.clientHeight;
    const homeX = (/** @type {number} */ index) => size.x(slots.length - homes.length + index);
    homes.forEach((home, index) => {
      home.hidden = !size.hasShelf;
      place(home, homeX(index), 5);
    });
    frame.finished.forEach((run, index) => {
      for (const [height, number] of run.entries())
        put(number, homeX(index), 5, RUN_LENGTH - height);
    });
    frame.stock.toReversed().forEach((number, depth) => {
      put(
        number,
        size.x(0) + Math.floor(depth / slots.length) * size.width * 0.22,
        5,
        depth,
        "down",
      );
    });
  }

  /**
   * @param {Element} target
   * @returns {[number, number]}
   */
  #hitBy(target) {
    const { faces, slots, labels } = this.#parts;
    const isHit = (/** @type {Element} */ part) => part.contains(target);
    const card = Number(target.getAttribute("data-number") ?? faces.findIndex(isHit));
    const column = this.#scene?.frame.columns.findIndex((pile) => pile.includes(card)) ?? -1;
    return [card, Math.max(column, slots.findIndex(isHit), labels.findIndex(isHit))];
  }
}

/** @type {(element: HTMLElement, x: number, y: number) => void} */
function place(element, x, y) {
  element.style.transform = `translate(${x}px, ${y}px)`;
}
