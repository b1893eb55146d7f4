// A small pattern would spend most of its time between calls of the kernel. So its patches are joined into one, which
// the kernel then moves along with the changes.
import { FOLLOWING, RECORD_WORDS } from './layout.js';
import type { Stepper } from './stepper.js';
import type { ByteStore } from './store.js';

/** No more patches than these fit in a stepper's largest. */
const MOST_JOINED = 12;
/** The most cells to compute in a call, which is some milliseconds. */
const CELLS_A_CALL = 2 ** 23;

/** Joins the patches in the records, if they fit. Returns how many more generations that patch is allowed, or 0. */
export function joinPatches(
  words: Int32Array,
  { layout, extent }: ByteStore,
  { largest }: Stepper,
  patches: number,
  wanted: number,
): number {
  if (patches === 0 || patches > MOST_JOINED) return 0;
  const first = layout.records / 4;
  let [left, top, right, bottom] = [layout.width, layout.height, 0, 0];
  for (let at = first; at < first + patches * RECORD_WORDS; at += RECORD_WORDS) {
    left = Math.min(left, words[at]);
    top = Math.min(top, words[at + 1]);
    right = Math.max(right, words[at + 2]);
    bottom = Math.max(bottom, words[at + 3]);
  }
  if (right - left > largest.width || bottom - top > largest.height) return 0;
  const [[west, east], [north, south]] = [extent.columns.stretchAround(left), extent.rows.stretchAround(top)];
  const generations = Math.min(wanted, Math.ceil(CELLS_A_CALL / (largest.width * largest.height)));
  words.set([left, top, right, bottom], first);
  words[FOLLOWING.generations / 4] = generations;
  words.set([west, north, east, south], FOLLOWING.room / 4);
  words.set([layout.width, layout.height, 0, 0], FOLLOWING.changed / 4);
  return generations;
}

/** After the kernel has run: how many more generations the patch took, of those that it was `allowed`. */
export function followedFor(words: Int32Array, store: ByteStore, allowed: number): number {
  const generations = allowed - words[FOLLOWING.generations / 4];
  words[FOLLOWING.generations / 4] = 0;
  const at = FOLLOWING.changed / 4;
  if (generations > 0)
    for (const survey of store.surveys) survey.touch(words[at], words[at + 1], words[at + 2], words[at + 3]);
  return generations;
}
