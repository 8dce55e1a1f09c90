// The service worker. It keeps one release whole, so the site works with no network, and takes
// pictures from the share sheet. A new release waits until no page of the old one is open.

/** @type {any} TypeScript has one set of names for pages and another for workers. */
const scope = self;
const FILES = ["FILES"]; // `cobweb site` fills these two in
const RELEASE = "RELEASE-NAME";

const TOP = scope.registration.scope;
const OURS = `cobweb ${TOP} `;

async function keepRelease() {
  // A release's own files never change, so the browser's copies will do. The few others do change.
  const cacheFor = (/** @type {string} */ name) =>
    name.startsWith(RELEASE) ? "force-cache" : "reload";
  const cache = await caches.open(OURS + RELEASE);
  await cache.addAll(FILES.map((name) => new Request(name, { cache: cacheFor(name) })));
  const page = await (await cache.match(TOP))?.text();
  if (!page?.includes(RELEASE)) throw new Error("the site is being replaced");
}

async function dropOthers() {
  const others = (await caches.keys()).filter(
    (name) => name.startsWith(OURS) && name !== OURS + RELEASE,
  );
  await Promise.all(others.map((name) => caches.delete(name)));
  await scope.clients.claim();
}

/** @param {Request} request */
async function takeShared(request) {
  const file = (await request.formData()).get("picture");
  if (file) await (await caches.open("cobweb shared")).put(TOP, new Response(file));
  return Response.redirect(`${TOP}?shared`, 303);
}

/** @param {Request} request */
async function answer(request) {
  const address = request.url.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");
  if (request.method === "POST" && address === `${TOP}share`) return takeShared(request);
  return (
    (await caches.match(address, { cacheName: OURS + RELEASE, ignoreVary: true })) ?? fetch(request)
  );
}

scope.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(keepRelease()));
scope.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(dropOthers()));
scope.addEventListener("fetch", (/** @type {any} */ event) => {
  if (event.request.url.startsWith(TOP)) event.respondWith(answer(event.request));
});
