// The page's side of the protocol: it sends commands in turn, and hands on each prompt.

import { call } from "./python.js";

/** @import { Command, Prompt } from "./protocol.js" */

/**
 * An input, as it is to be understood once its turn has come. It may no longer apply by then.
 * @typedef {(prompt: Prompt) => Command | null | undefined | Promise<Command>} Input
 */

/**
 * @typedef {object} Listener
 * @property {(prompt: Prompt) => void} show
 * @property {(text: string | null) => void} work says what is going on, or null once nothing is
 * @property {(text: string) => void} complain
 */

const PATIENCE_MILLISECONDS = 200; // thinking that takes no longer is not shown

export class Talk {
  /** @type {Prompt | undefined} */
  #prompt;
  #listener;
  #turns = Promise.resolve();
  #waiting = 0;
  #isStale = false;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    this.#inTurn(() => this.#exchange(null), "");
  }

  /**
   * Keys and taps wait their turn, so that quick typing loses none.
   * @param {Input} input
   * @param {string} [work]
   */
  give(input, work = "") {
    return this.#inTurn(async () => {
      const command = this.#prompt && !this.#isStale && (await input(this.#prompt));
      if (command) await this.#exchange(command);
    }, work);
  }

  /** After the game has moved on elsewhere, no input is taken until this. */
  resume() {
    this.#inTurn(() => {
      this.#isStale = false;
      return this.#exchange(null);
    }, "");
  }

  /**
   * @param {() => Promise<void>} task
   * @param {string} work
   */
  #inTurn(task, work) {
    this.#waiting += 1;
    if (work || this.#waiting === 1) this.#listener.work(work);
    this.#turns = this.#turns
      .then(task)
      .catch((error) => this.#listener.complain(error.message))
      .finally(() => {
        this.#waiting -= 1;
        if (!this.#waiting) this.#listener.work(null);
      });
    return this.#turns;
  }

  /** @param {Command | null} command */
  async #exchange(command) {
    const stamp = command && this.#prompt?.stamp;
    /** @type {Prompt} */
    const prompt = await call("coach", { command, stamp, think: false });
    this.#prompt = prompt;
    this.#isStale = prompt.is_stale;
    if (!prompt.next || prompt.error) return this.#listener.show(prompt);
    const late = setTimeout(() => {
      this.#listener.work("");
      this.#listener.show(prompt);
    }, PATIENCE_MILLISECONDS);
    try {
      await this.#exchange(prompt.next);
    } catch (error) {
      this.#listener.show(prompt);
      throw error;
    } finally {
      clearTimeout(late);
    }
  }
}

/**
 * The command of a control that was drawn earlier, if the prompt still offers it.
 * @param {Command} command
 * @param {string} [value]
 * @returns {Input}
 */
export function ifOffered(command, value) {
  return ({ choices, fields, settings, board, plot }) => {
    const controls = [
      ...choices,
      ...fields.map(({ submit }) => submit),
      ...settings.flatMap(({ options }) => options),
    ];
    const taps = [...(board?.card_taps ?? []), ...(board?.column_taps ?? [])];
    const offered = [...controls.map((control) => control.command), ...taps, ...(plot?.taps ?? [])];
    if (!offered.some((other) => JSON.stringify(other) === JSON.stringify(command))) return null;
    return value === undefined ? command : withValue(command, value);
  };
}

/** @type {(command: Command, value: string) => Command} */
export const withValue = (command, value) => Object.assign({ ...command }, { value });
