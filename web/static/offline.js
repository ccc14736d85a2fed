// A service worker that keeps the whole site. scripts/site fills in the two constants, so a changed
// site is a changed worker, which takes over when the old one's tabs have closed.

const version = '@VERSION@'
const files = '@FILES@'.split(' ')

const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self))
/** Another copy of the site may be elsewhere on the same host. */
const prefix = `fafnir ${scope.registration.scope} `

async function store() {
  const cache = await caches.open(prefix + version)
  await cache.addAll(['./', ...files].map((file) => new Request(file, {cache: 'no-cache'})))
}

async function takeOver() {
  for (const name of await caches.keys()) {
    if (name.startsWith(prefix) && name !== prefix + version) await caches.delete(name)
  }
  await scope.clients.claim()
}

/** @param {Request} request */
async function answer(request) {
  const kept = await caches.match(request, {cacheName: prefix + version, ignoreSearch: true})
  // A host may have sent index.html on to its folder, and a page cannot be answered so.
  return kept && !kept.redirected ? kept : fetch(request)
}

scope.addEventListener('install', (event) => event.waitUntil(store()))
scope.addEventListener('activate', (event) => event.waitUntil(takeOver()))
scope.addEventListener('fetch', (event) => event.respondWith(answer(event.request)))
