// Python's memory once the service has been imported. A later visit starts from that, and spares
// most of its wait. It is made on the device, since it would be a large download. NumPy and the
// engine cannot be part of it.

const SHELF = `cobweb snapshot ${new URL("..", import.meta.url).pathname}`;
const NAME = new URL("snapshot", import.meta.url); // which differs with each release

/** Null if there is none, or the browser keeps nothing. */
export async function kept() {
  try {
    return (await (await caches.match(NAME, { cacheName: SHELF }))?.arrayBuffer()) ?? null;
  } catch {
    return null;
  }
}

/** @param {Uint8Array<ArrayBuffer>} snapshot */
export async function keep(snapshot) {
  try {
    await caches.delete(SHELF);
    await (await caches.open(SHELF)).put(NAME, new Response(snapshot));
  } catch {
    // The next visit is then as slow as this one.
  }
}
