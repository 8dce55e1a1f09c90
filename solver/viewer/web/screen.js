// Drawing a whole prompt. The page decides nothing: it shows what it is given.

import { buttonFor, redraw } from "./controls.js";
import { find } from "./dom.js";
import { drawMenu } from "./menu.js";
import { drawPanel } from "./panel.js";
import { drawPiece } from "./piece.js";
import { CardTable } from "./table.js";

/** @import { Choose } from "./controls.js" */
/** @import { CardEntry } from "./keypad.js" */
/** @import { Board, Prompt } from "./protocol.js" */

/**
 * @typedef {object} Hands what the player's inputs go to
 * @property {Choose} choose
 * @property {(key: string) => void} press
 * @property {(card: number, column: number) => void} tap
 */

export class Screen {
  #hands;
  #entry;
  #table;
  #panel = find("panel", HTMLElement); // which may be in another window later
  /** @type {Prompt | undefined} */
  prompt;

  /**
   * @param {Hands} hands
   * @param {CardEntry} entry
   */
  constructor(hands, entry) {
    this.#hands = hands;
    this.#entry = entry;
    this.#table = new CardTable(find("felt", HTMLElement), hands.tap);
  }

  /** @param {Prompt} prompt */
  draw(prompt) {
    const [{ choose, press }, before] = [this.#hands, this.prompt];
    const { topic, title, question, keypad, choices, board, piece } = prompt;
    this.prompt = prompt;
    document.title = topic === "step" ? `${question} · Cobweb` : "Cobweb";
    document.body.dataset.topic = topic;
    find("title", HTMLElement).textContent = title;
    const inBar = choices.filter(({ rank }) => rank === "bar");
    redraw(
      find("bar", HTMLElement),
      inBar.toReversed().map((choice) => buttonFor(choice, choose)),
    );
    drawPanel(
      this.#panel,
      prompt,
      choose,
      keypad?.is_shown ? this.#entry.draw(keypad, press) : null,
    );
    drawMenu(find("menu", HTMLDialogElement), prompt, choose);
    find("stage", HTMLElement).hidden = !board;
    drawPiece(find("piece", HTMLElement), piece);
    if (board) this.#drawBoard(board, prompt.table && before?.table ? before.board : null);
  }

  /** @param {string} error */
  complain(error) {
    if (this.prompt) this.draw({ ...this.prompt, error });
    else this.#panel.textContent = error;
  }

  /** @type {(board: Board, before: Board | null) => void} */
  #drawBoard({ cards, frame, labels, peeks, chosen, conflicts, doubts }, before) {
    const marks = { doubt: doubts, conflict: conflicts, chosen: chosen === null ? [] : [chosen] };
    this.#table.draw({ cards, frame, labels, peeks, marks }, before?.frame.moving);
  }
}
