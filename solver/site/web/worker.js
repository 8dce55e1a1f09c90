// The worker in which Python runs. It is given a request as text, and answers it. Empty text asks
// only whether it is ready.

import { decode } from "./decoding.js";
import { loadPython } from "./loading.js";

const UNLOADED =
  "Cobweb could not be loaded: check the connection, and reload. It needs a browser of 2024 or later.";

const say = (/** @type {object} */ news) => self.postMessage(news);
const started = startService();

async function startService() {
  const python = await loadPython((loading) => say({ loading }));
  const service = python.pyimport("solver.service.worker");
  service.warm_up();
  say({ loading: 1 });
  return { python, replyTo: service.reply_to };
}

/** @param {string} request */
async function answer(request) {
  const { python, replyTo } = await started;
  /** @type {(unit: string, done: number, total?: number) => void} */
  const report = (unit, done, total) => say({ progress: [unit, done, total ?? null] });
  const reply = request && replyTo(request, report);
  if (typeof reply === "string") return reply;
  const [content, wishes] = reply.toJs();
  reply.destroy();
  await decode(
    content,
    wishes,
    python.pyimport("solver.formats.pictures.browser_decoding").make_room,
  );
  return replyTo(request, report);
}

self.onmessage = async (/** @type {MessageEvent<string>} */ { data: request }) => {
  let failure = UNLOADED;
  try {
    await started;
    failure = "Cobweb stopped, perhaps for lack of memory. Try again.";
    say({ reply: await answer(request) });
  } catch (error) {
    console.error(error);
    say({ failure });
  }
};
started.catch(() => {}); // it is told to whoever asks

const lock = `cobweb ${Math.random()}`;
navigator.locks?.request(lock, () => new Promise(() => say({ lock }))).catch(() => {});
