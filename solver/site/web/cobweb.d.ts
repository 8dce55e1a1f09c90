import type { Calls } from "./protocol.js";

export interface CallOptions {
  /** Stops the call. Games that the coach holds go with it, unless you have saved them. */
  signal?: AbortSignal;
  onProgress?: (unit: string, done: number, total: number | null) => void;
}

export interface Cobweb {
  /** As a call of `cobweb serve`. It rejects with an `Error` that has that error's `code`. */
  call<Name extends keyof Calls>(
    method: Name,
    params?: Calls[Name]["params"],
    options?: CallOptions,
  ): Promise<Calls[Name]["result"]>;
  /** Frees its memory. A later call starts it again. */
  close(): void;
}

/** Loads Python and the engine in a worker. `onLoading` is told the share that has come. */
export function start(options?: { onLoading?: (share: number) => void }): Promise<Cobweb>;
