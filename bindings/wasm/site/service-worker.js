// Serves the site from a copy that was made whole, so that it works offline and never mixes two versions.
// scripts/build-site.sh puts VERSION and FILES before this text.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** Other copies of the site may live in other folders of the same host. */
const PREFIX = `dragonfish ${worker.registration.scope} `;
const CACHE = PREFIX + VERSION;

worker.addEventListener("install", (event) => {
  const requests = FILES.map((file) => new Request(file, { cache: "reload" }));
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(requests)));
});

worker.addEventListener("activate", (event) => {
  const isOutdated = (/** @type {string} */ name) => name.startsWith(PREFIX) && name !== CACHE;
  const swept = caches.keys().then((names) => Promise.all(names.filter(isOutdated).map((name) => caches.delete(name))));
  event.waitUntil(swept.then(() => worker.clients.claim()));
});

worker.addEventListener("message", async ({ data }) => {
  const pages = await worker.clients.matchAll({ includeUncontrolled: true });
  if (data === "now" || pages.filter(({ url }) => url.startsWith(worker.registration.scope)).length <= 1)
    await worker.skipWaiting();
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (!request.url.startsWith(worker.registration.scope)) return;
  event.respondWith(
    caches.match(request, { cacheName: CACHE, ignoreSearch: true }).then((copy) => copy ?? fetch(request)),
  );
});
