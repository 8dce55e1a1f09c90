// Python and the engine in a worker, behind the calls of `cobweb serve`.
//
// A worker that is searching hears no message, so a call is stopped by ending it. The next call
// starts another, and so it does after the system has ended one.

/** @import { CallOptions } from "./cobweb.js" */

export const CANCELLED = -32800;
export const DIED = -32603;

/** @type {(message: string, code: number) => Error} */
const refusal = (message, code) => Object.assign(new Error(message), { code });

export class Engine {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {{ resolve(reply: string): void, reject(error: Error): void } & CallOptions | undefined} */
  #caller;
  /** @type {Promise<unknown>} */
  #turns = Promise.resolve();
  #onLoading;
  /** How many workers have ended, each with all that it held. */
  endings = 0;

  /** @param {(share: number) => void} [onLoading] */
  constructor(onLoading) {
    this.#onLoading = onLoading;
  }

  /** @type {(method: string, params?: object, options?: CallOptions) => Promise<any>} */
  call = async (method, params = {}, options = {}) => {
    const request = JSON.stringify({ jsonrpc: "2.0", id: 1, method, params });
    const reply = JSON.parse(await this.#inTurn(request, options));
    if (reply.error) throw refusal(reply.error.message, reply.error.code);
    return reply.result;
  };

  /** Once it has loaded. */
  ready() {
    return this.#inTurn("", {});
  }

  close = () => this.#end(refusal("the call was cancelled", CANCELLED));

  /** @type {(request: string, options: CallOptions) => Promise<string>} */
  #inTurn(request, { signal, onProgress }) {
    const turn = this.#turns.then(async () => {
      if (signal?.aborted) throw refusal("the call was cancelled", CANCELLED);
      signal?.addEventListener("abort", this.close);
      try {
        return await new Promise((resolve, reject) => {
          this.#caller = { resolve, reject, onProgress };
          this.#worker ??= this.#started();
          this.#worker.postMessage(request);
        });
      } finally {
        signal?.removeEventListener("abort", this.close);
      }
    });
    this.#turns = turn.catch(() => {});
    return turn;
  }

  #started() {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    const died = (/** @type {string} */ cause) => {
      if (worker === this.#worker) this.#end(refusal(cause, DIED));
    };
    worker.onerror = () => died("Cobweb could not be loaded: check the connection, and reload.");
    worker.onmessage = ({ data }) => {
      if ("reply" in data) this.#caller?.resolve(data.reply);
      else if ("progress" in data)
        this.#caller?.onProgress?.(data.progress[0], data.progress[1], data.progress[2]);
      else if ("loading" in data) this.#onLoading?.(data.loading);
      else if ("failure" in data) died(data.failure);
      // No event tells that a worker was killed. But the lock that it held comes free.
      else navigator.locks.request(data.lock, () => died("The system stopped Cobweb. Try again."));
    };
    return worker;
  }

  /** @param {Error} error */
  #end(error) {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.endings += 1;
    this.#onLoading?.(1);
    this.#caller?.reject(error);
  }
}

/** @type {typeof import("./cobweb.js").start} */
export async function start({ onLoading } = {}) {
  const engine = new Engine(onLoading);
  await engine.ready();
  return { call: engine.call, close: engine.close };
}
