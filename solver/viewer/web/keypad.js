// Entering a card: its rank, and then its suit, by taps or by keys.

import { RANKS, rankName, SUIT_NAMES, SYMBOLS } from "./cards.js";
import { make } from "./dom.js";
import { withValue } from "./talk.js";

/** @import { Command, Keypad } from "./protocol.js" */

export class CardEntry {
  #rank = "";
  #target = ""; // the command for which the rank was entered
  /** @type {HTMLButtonElement[]} */
  #keys = [];

  /**
   * The command, once a whole card has been entered.
   * @param {Keypad | null} keypad
   * @param {string} key the letter of a rank or a suit
   * @returns {Command | undefined}
   */
  press(keypad, key) {
    this.#aimAt(keypad);
    if (!keypad) return;
    const isRank = RANKS.includes(key);
    const isWhole = isRank ? !keypad.suits : Boolean(this.#rank) && keypad.suits.includes(key);
    const card = isRank ? key : this.#rank + key;
    if (isRank || isWhole) this.#rank = isWhole ? "" : key;
    this.#mark();
    return isWhole ? withValue(keypad.command, card) : undefined;
  }

  /**
   * @param {Keypad} keypad
   * @param {(key: string) => void} onKey
   */
  draw(keypad, onKey) {
    this.#aimAt(keypad);
    const key = (/** @type {string} */ value, /** @type {string} */ text) =>
      make("button", { value, className: `key ${value}`, onclick: () => onKey(value) }, text);
    const ranks = [...RANKS].map((rank) => key(rank, rankName(rank)));
    const suits = [...keypad.suits].map((suit) => key(suit, SYMBOLS[suit]));
    for (const suit of suits) suit.ariaLabel = SUIT_NAMES[suit.value];
    this.#keys = [...ranks, ...suits];
    this.#mark();
    const rows = [make("div", { className: "ranks" }, ...ranks), make("div", {}, ...suits)];
    return make("div", { className: "keypad", role: "group", ariaLabel: "A card" }, ...rows);
  }

  /** @param {Keypad | null} keypad */
  #aimAt(keypad) {
    const target = JSON.stringify(keypad?.command);
    if (target !== this.#target) [this.#target, this.#rank] = [target, ""];
  }

  #mark() {
    for (const key of this.#keys) {
      if (RANKS.includes(key.value)) key.ariaPressed = String(key.value === this.#rank);
      else key.ariaDisabled = String(!this.#rank);
    }
  }
}
