import { isFresh, sourceDigest } from '../../scripts/build/freshness.mjs';

/** The npm scripts build first. Vitest by itself does not, since most tests read only src/. */
export function setup() {
  if (!isFresh(sourceDigest()))
    console.warn('dist/ is out of date. Tests of the command, the viewer and threads need `npm run build` first.');
}
