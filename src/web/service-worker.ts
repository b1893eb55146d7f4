// Keeps one release of the viewer for use offline. The page always comes from the network when it answers in time, and the
// files that it loads have hashed names, so nothing goes stale.

/** The viewer's files and a hash of them all, filled in by scripts/build/viewer.mjs. */
declare const FILES: string[];
declare const RELEASE: string;

// TypeScript cannot load its service worker types beside the DOM's.
interface WorkerEvent extends Event {
  readonly request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
const scope = self as unknown as {
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

/** How many milliseconds the host has to answer. */
const PATIENCE = 3000;

const folder = new URL('.', location.href).href;
// Other copies of the viewer may share this origin's caches.
const cachePrefix = `lifekit ${folder} `;
const cacheName = cachePrefix + RELEASE;

async function install(): Promise<void> {
  const cache = await caches.open(cacheName);
  await cache.addAll(FILES.map((file) => new Request(folder + file, { cache: 'no-cache' })));
  await scope.skipWaiting();
}

async function activate(): Promise<void> {
  const outdated = (await caches.keys()).filter((name) => name.startsWith(cachePrefix) && name !== cacheName);
  await Promise.all(outdated.map((name) => caches.delete(name)));
  await scope.clients.claim();
}

async function page(request: Request): Promise<Response> {
  const fresh = fetch(request, { cache: 'no-cache' });
  const late = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE));
  const answer = await Promise.race([fresh.catch(() => undefined), late]);
  if (answer && answer.status < 500) return answer;
  const kept = await caches.match(`${folder}index.html`, { cacheName });
  if (!kept) return fresh;
  // The pattern that was served when this was kept may not be the one that was served last, and neither is now.
  return new Response((await kept.text()).replace(/(?<=name="served-pattern" content=")[^"]*/, ''), kept);
}

async function asset(request: Request): Promise<Response> {
  const kept = await caches.match(request, { cacheName, ignoreVary: true });
  if (!kept) return fetch(request);
  // The host may have begun to isolate the page since this was kept, and such a page refuses a worker without the header.
  const response = new Response(kept.body, kept);
  response.headers.set('cross-origin-embedder-policy', 'require-corp');
  return response;
}

scope.addEventListener('install', (event) => event.waitUntil(install()));
scope.addEventListener('activate', (event) => event.waitUntil(activate()));
scope.addEventListener('fetch', (event) => {
  const address = event.request.url.replace(/[?#].*/, '');
  if (address === folder || address === `${folder}index.html`) event.respondWith(page(event.request));
  else if (FILES.some((file) => address === folder + file)) event.respondWith(asset(event.request));
});

export {};
