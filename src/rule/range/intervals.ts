/** The whole numbers from `low` to `high`, both included. */
export type Interval = readonly [low: number, high: number];

/** A set of counts. Unless said otherwise, its intervals are in order and do not touch. */
export type Intervals = readonly Interval[];

export const holds = (set: Intervals, count: number): boolean =>
  set.some(([low, high]) => count >= low && count <= high);

/** Sorts and joins any intervals. */
export function merged(intervals: Intervals): Intervals {
  const set: [number, number][] = [];
  for (const [low, high] of intervals.toSorted((a, b) => a[0] - b[0])) {
    const last = set.at(-1);
    if (last && low <= last[1] + 1) last[1] = Math.max(last[1], high);
    else set.push([low, high]);
  }
  return set;
}

export const shifted = (set: Intervals, by: number): Intervals => set.map(([low, high]) => [low + by, high + by]);

/** `total - n` for each n. */
export const subtractedFrom = (total: number, set: Intervals): Intervals =>
  set.map(([low, high]): Interval => [total - high, total - low]).toReversed();

export const within = (set: Intervals, [least, most]: Interval): Intervals =>
  set.map(([low, high]): Interval => [Math.max(low, least), Math.min(high, most)]).filter(([low, high]) => low <= high);

export const complement = (set: Intervals): Intervals =>
  [...set, [Infinity]].map(([low], index) => [index ? set[index - 1][1] + 1 : -Infinity, low - 1]);
