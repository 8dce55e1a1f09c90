// How a card is written. Its name is two letters: "TS" is the ten of spades.

import { make } from "./dom.js";

export const RANKS = "A23456789TJQK";

/** @type {Record<string, string>} Each is followed by the mark that asks for text, not an emoji. */
export const SYMBOLS = { S: "♠\uFE0E", H: "♥\uFE0E", D: "♦\uFE0E", C: "♣\uFE0E", "?": "" };

/** @type {Record<string, string>} */
export const SUIT_NAMES = { S: "spades", H: "hearts", D: "diamonds", C: "clubs" };

/** @param {string} rank */
export const rankName = (rank) => (rank === "T" ? "10" : rank);

/** @param {string} card */
export const faceOf = ([rank, suit]) => rankName(rank) + SYMBOLS[suit];

/**
 * Text in which each card that it names looks like one.
 * @param {string} text
 */
export function withCards(text) {
  return text.split(/((?:10|[A2-9JQK])[♠♥♦♣])/).map((part, index) => {
    if (index % 2 === 0) return part;
    const suit = "SHDC"["♠♥♦♣".indexOf(part.slice(-1))];
    return make("span", { className: `named ${suit}` }, `${part}\uFE0E`);
  });
}
