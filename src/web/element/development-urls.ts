// What a development server gets for worker-urls.ts. Vite before 8 moves a package's script away from the files beside
// it, but takes along what the script imports. So here each worker is a module that exports its own text.
import type * as usual from './worker-urls.js';

const urls = new Map<string, URL>();

function urlOf({ default: text }: { default: string }): URL {
  const url = urls.get(text) ?? new URL(URL.createObjectURL(new Blob([text], { type: 'text/javascript' })));
  urls.set(text, url);
  return url;
}

export const WORKER_URLS: typeof usual.WORKER_URLS = {
  // @ts-expect-error The build makes it.
  light: () => import('./light-text.js').then(urlOf),
  // @ts-expect-error The build makes it.
  full: () => import('./full-text.js').then(urlOf),
};
