// The page's side of being an app: having its files kept, and taking what another app shares.

const TOP = new URL("..", import.meta.url);

/** A browser allows it only under HTTPS, or on its own machine. */
export function install() {
  navigator.serviceWorker?.register(new URL("offline.js", TOP)).catch(() => {});
}

/** The picture with which the share sheet opened the page, if it did. */
export async function sharedFile() {
  if (location.search !== "?shared") return null;
  history.replaceState(null, "", location.pathname);
  const inbox = await caches.open("cobweb shared");
  const file = await (await inbox.match(TOP))?.blob();
  await inbox.delete(TOP);
  return file;
}
