// The service worker, which keeps one whole build of the site. `web/build` puts BUILD and FILES above this text.

/** Other sites, and other copies of this one, may share the origin's caches. */
const PREFIX = `sprague ${registration.scope} `;
const CACHE = PREFIX + BUILD;

/** @type {Cache | undefined} The build that this one has replaced, for pages that were loading from it just then. */
let replaced;
/** @type {Set<string>} The pages that got their HTML from this build. */
const ownPages = new Set();

/** Fails unless every file has its hash, as when the host is in the middle of an upload. */
async function store() {
  const requests = Object.entries(FILES).map(([name, integrity]) => {
    // Some hosts redirect index.html to its folder, and a page may not be opened from a redirected response.
    return new Request(name === "index.html" ? "./" : name, { integrity, cache: "no-cache" });
  });
  await (await caches.open(CACHE)).addAll(requests);
  await skipWaiting();
}

async function dropOtherBuilds() {
  const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  // A cache that is open can still be read after it is deleted.
  if (names.length) replaced = await caches.open(names[0]);
  await Promise.all(names.map((name) => caches.delete(name)));
}

/** @param {FetchEvent} event */
async function respond({ request, clientId, resultingClientId }) {
  const isPage = request.mode === "navigate";
  if (isPage) ownPages.add(resultingClientId);
  const cache = replaced && !isPage && !ownPages.has(clientId) ? replaced : await caches.open(CACHE);
  const url = new URL(request.url);
  url.pathname = url.pathname.replace(/\/index\.html$/, "/");
  return (await cache.match(url, { ignoreSearch: true, ignoreVary: true })) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(store()));
addEventListener("activate", (event) => event.waitUntil(dropOtherBuilds()));
addEventListener("fetch", (event) => {
  if (event.request.method === "GET" && event.request.url.startsWith(registration.scope)) {
    event.respondWith(respond(event));
  }
});
