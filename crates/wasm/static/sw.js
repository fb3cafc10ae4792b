/**
 * The static app's service worker. `cargo xtask app` puts a line before it that sets RELEASE:
 * the version's `folder`, the text of its `page`, and its `files` with their hashes.
 *
 * A version's files have addresses of their own, and its page is inside this script. So a page can only
 * ever get the files that it was built with, and a version is used only once all of it has arrived.
 */
const root = self.registration.scope;
const family = `quadrille ${root} `;
const ownCache = family + RELEASE.folder;

self.addEventListener("install", (event) => event.waitUntil(download()));
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(root)) return;
  const [path] = request.url.slice(root.length).split(/[?#]/);
  if (path === `${RELEASE.folder}/rules.wasm`) event.waitUntil(dropOldVersions(event.clientId));
  if (path === "" || path === "index.html") {
    event.respondWith(new Response(RELEASE.page, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
  } else if (path.startsWith("app-")) {
    event.respondWith(caches.match(root + path, { ignoreVary: true }).then((kept) => kept ?? fetch(request)));
  }
});

async function download() {
  const cache = await caches.open(ownCache);
  const fetchOnce = async ([name, integrity]) => {
    const url = `${root}${RELEASE.folder}/${name}`;
    // An earlier attempt may have got part of the way.
    if (await cache.match(url, { ignoreVary: true })) return;
    // The hash keeps out a half-uploaded file, or a host's error page, even where the browser has cached it.
    const add = (mode) => cache.add(new Request(url, { integrity, cache: mode }));
    await add("default").catch(() => add("reload"));
  };
  await Promise.all(Object.entries(RELEASE.files).map(fetchOnce));
  await self.skipWaiting();
}

/** Called as a page of this version starts. Any other open page may still need an older version's files. */
async function dropOldVersions(starting) {
  const pages = await self.clients.matchAll({ includeUncontrolled: true });
  if (pages.some(({ id, url }) => id !== starting && url.startsWith(root)) || self.registration.installing) return;
  // Caches are listed oldest first.
  const names = await caches.keys();
  const older = names.slice(0, Math.max(0, names.indexOf(ownCache))).filter((name) => name.startsWith(family));
  await Promise.all(older.map((name) => caches.delete(name)));
}
