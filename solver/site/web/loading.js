// Starting Python from the site's packs, within the worker.

import { sizes } from "./built.js";
import * as snapshots from "./snapshots.js";

const PACKAGES = "/lib/python3.14/site-packages";
const FETCHING = 0.85; // of the wait

const plainFetch = self.fetch;
const beside = (/** @type {string} */ name) => new URL(name, import.meta.url).href;

/**
 * Python, with the service imported.
 * @param {(share: number) => void} onLoading
 */
export async function loadPython(onLoading) {
  const snapshot = await snapshots.kept();
  if (snapshot) {
    const python = await started(onLoading, { _loadSnapshot: snapshot }).catch(() => null);
    if (python) return python;
  }
  const python = await started(onLoading, { _makeSnapshot: true });
  python.runPython("import solver.service.worker");
  await snapshots.keep(python.makeMemorySnapshot());
  return python;
}

/** @type {(onLoading: (share: number) => void, options: object) => Promise<any>} */
async function started(onLoading, options) {
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let loaded = 0;
  const unpacked = (/** @type {string} */ name, type = "") =>
    fetchPack(name, type, (bytes) => {
      loaded += bytes;
      onLoading((FETCHING * loaded) / total);
    });
  const [{ loadPyodide }, glue, interpreter, standard, packages] = await Promise.all([
    import(beside("pyodide.js")),
    unpacked("glue", "text/javascript").then((reply) => reply.blob()),
    unpacked("interpreter", "application/wasm"),
    unpacked("standard"),
    unpacked("packages"),
  ]);
  const files = packages.arrayBuffer();
  const { default: createPyodideModule } = await import(URL.createObjectURL(glue));
  // Pyodide asks for two of them by their usual names.
  const own = {
    [beside("pyodide.asm.wasm")]: interpreter,
    [beside("python_stdlib.zip")]: standard,
  };
  self.fetch = async (address, wishes) => own[String(address)] ?? plainFetch(address, wishes);
  // It waits for ever on an interpreter that is cut short, so that is read beside it.
  const isWhole = interpreter.clone().arrayBuffer();
  const settings = { indexURL: beside("./"), createPyodideModule, stderr: () => {}, ...options };
  const [python, pack] = await Promise.all([loadPyodide(settings), files, isWhole]);
  self.fetch = plainFetch;
  install(python.FS, new Uint8Array(pack));
  return python;
}

/** @type {(name: string, type: string, onBytes: (bytes: number) => void) => Promise<Response>} */
async function fetchPack(name, type, onBytes) {
  const { ok, body } = await plainFetch(beside(`${name}.pack`));
  if (!ok || !body) throw new Error(`${name}.pack is gone`);
  const counted = new TransformStream({
    transform(chunk, next) {
      onBytes(chunk.length);
      next.enqueue(chunk);
    },
  });
  const content = body.pipeThrough(counted).pipeThrough(new DecompressionStream("gzip"));
  return new Response(content, { headers: { "Content-Type": type } });
}

/**
 * @param {any} disk Emscripten's file system
 * @param {Uint8Array} pack a line of names and sizes, and then the files
 */
function install(disk, pack) {
  let start = pack.indexOf(10) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(pack.subarray(0, start)))) {
    const path = `${PACKAGES}/${name}`;
    disk.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    disk.writeFile(path, pack.subarray(start, start + size), { canOwn: true });
    start += size;
  }
}
