// Keeps every file of this version of the site, so that it works without a network.

const OURS = `stepwise ${registration.scope} `;
const CACHE = OURS + VERSION;

addEventListener("install", (event) => {
  const requests = FILES.map((name) => new Request(name, { cache: "no-cache" }));
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(requests)));
});

addEventListener("activate", (event) => event.waitUntil(takeOver()));

addEventListener("fetch", (event) => event.respondWith(stored(event.request)));

async function takeOver() {
  const older = (await caches.keys()).filter((name) => name.startsWith(OURS) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await clients.claim();
}

async function stored(request) {
  const address = request.url.replace(/[?#].*/, "").replace(/\/$/, "/index.html");
  const match = (name) => caches.match(name, { cacheName: CACHE });
  // Some hosts redirect en.html to en, and a browser refuses a stored redirect as a page.
  const found = (await match(address)) ?? (await match(`${address}.html`));
  return found?.redirected ? new Response(found.body, found) : (found ?? fetch(request));
}
