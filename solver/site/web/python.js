// The page's one way to Python. On the site that runs in a worker, and the browser keeps the game.
//
// What is stored is the truth, and the worker holds only a copy. So a call first catches up with
// it, and counts only once its outcome is stored.

import { firstPrompt } from "./built.js";
import { CANCELLED, DIED, Engine } from "./engine.js";
import { handOver } from "./handouts.js";
import { install, sharedFile } from "./installing.js";
import * as storage from "./storage.js";

/** @import { Prompt } from "./protocol.js" */

const RELEASE = import.meta.url;
const SAVE_IT = "To keep the game, choose Save to a file in the menu.";
const REFUSED = `This browser does not let the page store anything. ${SAVE_IT}`;
const FULL = `This browser's storage is full. ${SAVE_IT}`;
const SET_ASIDE = "The stored game could not be opened, so it was given to you as a file.";
// Prompts that rest on more than is stored:
const PASSING = ["start", "typing", "number", "chosen", "astray", "thinking"];

const engine = new Engine((share) => runtime.onLoading?.(share));
/** @type {import("./runtime.js").Runtime} */
export const runtime = { stop: engine.close };

/** @type {string | undefined} the text that was last read from the storage or written there */
let stored;
/** @type {string | undefined} the game as it stands. It is ahead if the storage fails. */
let text;
let inWorker = { text, endings: engine.endings };
let hasBegun = false;

/**
 * @param {string} method
 * @param {object} params
 * @returns {Promise<any>}
 */
export async function call(method, params) {
  const known = hasBegun ? null : await begin();
  if (known) return known;
  try {
    return await exchange(method, params).catch((error) => {
      if (error.code !== DIED) throw error;
      return exchange(method, params);
    });
  } catch (error) {
    throw Reflect.get(Object(error), "code") === CANCELLED ? new Error("Stopped.") : error;
  }
}

/** The prompt to show at once, if that is known without Python. */
async function begin() {
  hasBegun = true;
  const kept = await catchUp();
  setTimeout(() => engine.ready().then(install, () => {})); // a failure is told at the next call
  sharedFile().then((file) => file && runtime.onShared?.(file));
  if (!kept) return firstPrompt;
  return kept.release === RELEASE ? kept.prompt : null;
}

async function catchUp() {
  try {
    const kept = await storage.read();
    if (kept?.text !== stored) [stored, text] = [kept?.text, kept?.text ?? text];
    return kept;
  } catch {
    runtime.onUnkept?.(REFUSED);
  }
}

/** @type {(method: string, params: object) => Promise<Prompt>} */
async function exchange(method, params) {
  await catchUp();
  const isHeld = inWorker.text === text && inWorker.endings === engine.endings;
  const isOpen = isHeld || !text || (await open(text));
  /** @type {Prompt} */
  const prompt = await engine.call(method, params);
  const before = text;
  text = prompt.stamp === firstPrompt.stamp && !text ? text : await engine.call("coach.save");
  inWorker = { text, endings: engine.endings };
  if (text && (text !== before || text !== stored) && !(await keep(text, prompt))) {
    return exchange(method, params); // another tab came first, so this will be found stale
  }
  return isOpen ? prompt : { ...prompt, is_stale: false, error: SET_ASIDE };
}

/**
 * One that is damaged, or of a later release, is not thrown away.
 * @param {string} saved
 */
async function open(saved) {
  try {
    await engine.call("coach.open", { saved });
    return true;
  } catch (error) {
    if ([CANCELLED, DIED].includes(Reflect.get(Object(error), "code"))) throw error;
    await storage.setAside(saved).catch(() => {}); // a browser may block the download
    handOver({ kind: "file", name: "cobweb-coach.json", text: saved });
    return false;
  }
}

/**
 * False if another tab has stored something else meanwhile.
 * @type {(text: string, prompt: Prompt) => Promise<boolean>}
 */
async function keep(text, prompt) {
  const lasts = !PASSING.includes(prompt.topic) && !prompt.watch && !prompt.handout;
  const shown = lasts ? { ...prompt, error: "", is_stale: false } : null;
  try {
    if (!(await storage.replace({ text, prompt: shown, release: RELEASE }, stored))) return false;
    stored = text;
    runtime.onUnkept?.("");
  } catch (error) {
    runtime.onUnkept?.(
      Reflect.get(Object(error), "name") === "QuotaExceededError" ? FULL : REFUSED,
    );
  }
  return true;
}
