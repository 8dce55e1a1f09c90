// The game as the browser keeps it. Two tabs may share it, and two sites of one host do not.

/** @import { Prompt } from "./protocol.js" */

/**
 * @typedef {object} Kept
 * @property {string} text the coach's file
 * @property {Prompt | null} prompt to show until Python has loaded
 * @property {string} release that made the prompt
 */

const STORE = "games";
const KEY = new URL("..", import.meta.url).pathname;

/**
 * @template Result
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore, kept: Kept | undefined) => Result} work
 * @returns {Promise<Result>}
 */
function withKept(mode, work) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("cobweb");
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(STORE, mode);
      const store = transaction.objectStore(STORE);
      const reading = store.get(KEY);
      reading.onsuccess = () => {
        try {
          const result = work(store, reading.result);
          transaction.oncomplete = () => resolve(result);
        } catch (error) {
          reject(error);
        }
      };
      transaction.onabort = () => reject(transaction.error);
      opening.result.close(); // once the transaction is over
    };
  });
}

export const read = () => withKept("readonly", (_, kept) => kept);

/**
 * Whether it was written. It is not if another tab has written since `before` was read.
 * @type {(kept: Kept, before: string | undefined) => Promise<boolean>}
 */
export const replace = (kept, before) =>
  withKept("readwrite", (store, now) => now?.text === before && Boolean(store.put(kept, KEY)));

/**
 * Keep a game that cannot be opened, where no other will replace it.
 * @param {string} text
 */
export const setAside = (text) =>
  withKept("readwrite", (store) => store.put(text, `${KEY} ${Date.now()}`));
