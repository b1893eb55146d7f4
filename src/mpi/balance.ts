// Where borders go, and how deep halos are, from where the ranks' work and cells lie.
import type { Load } from '../engines/band.js';
import type { Bands } from './bands.js';
import type { Ranks } from './ranks.js';
import type { Review } from './shared-engine.js';

/** Borders stay while no rank's burden passes the mean by more than this share. */
const TOLERANCE = 0.03;
/** The least and the most that memory counts for, beside time. It counts for more as the fullest rank fills. */
const MEMORY_WEIGHT = [0.02, 0.9];

export interface Balance extends Review {
  /** The new inner borders, if they are to move. */
  readonly borders: number[] | undefined;
  /** What a row near the work costs in a generation, in milliseconds. */
  readonly rowMs: number;
}

const ascending = (a: number, b: number): number => a - b;

/** Inner borders that part some rows evenly. */
export function bordersAmong(rows: readonly number[], size: number): number[] {
  const sorted = rows.toSorted(ascending);
  return Array.from({ length: size - 1 }, (_, index) => sorted[Math.floor(((index + 1) * sorted.length) / size)] ?? 0);
}

/**
 * Each rank has a burden: its share of all the time, and a little of all the memory. From the burdens of those before it,
 * it can tell which borders now fall in its own band, and where. So nothing is sent but a few numbers for each rank.
 */
export function balance(ranks: Ranks, bands: Bands, load: Load, busyMs: number, generations: number): Balance {
  const { rank, size } = ranks;
  const [first, end] = [bands.borders[rank], bands.borders[rank + 1]];
  const [working, holding] = [load.working, load.holding].map((rows) =>
    rows.filter((row) => row >= first && row < end).sort(ascending),
  );
  // The rest of the time went on halos.
  const ownMs = (busyMs * working.length) / Math.max(1, load.working.length);
  const ownLeaves = (load.leaves * holding.length) / Math.max(1, load.holding.length);
  const middleRows = working.length > 0 ? working[(3 * working.length) >> 2] - working[working.length >> 2] : 0;
  const inPlace = (value: number): number[] => Array.from({ length: size }, (_, index) => (index === rank ? value : 0));
  const [rowMs, ...sums] = ranks.sum([
    ownMs / generations / (2 * middleRows + 32) / size,
    ...[ownMs, ownLeaves, load.fullness].flatMap(inPlace),
  ]);
  const [times, cells, fullness] = [0, 1, 2].map((list) => sums.slice(list * size, (list + 1) * size));
  const total = (values: readonly number[]): number => values.reduce((a, b) => a + b, 0);
  const [aloneMs, leaves] = [total(times), total(cells)];
  const weight = Math.min(Math.max(MEMORY_WEIGHT[0], Math.max(...fullness) ** 2), MEMORY_WEIGHT[1]);
  const [perMs, perLeaf] = [aloneMs && (1 - weight) / aloneMs, leaves && weight / leaves];
  const burdens = times.map((ms, index) => ms * perMs + cells[index] * perLeaf);
  const even = total(burdens) / size;
  if (!(Math.max(...burdens) > (1 + TOLERANCE) * even)) return { aloneMs, leaves, rowMs, borders: undefined };

  const samples = [
    ...working.map((row) => ({ row, burden: (ownMs * perMs) / working.length })),
    ...holding.map((row) => ({ row, burden: (ownLeaves * perLeaf) / holding.length })),
  ].sort((a, b) => a.row - b.row);
  const [before, after] = [rank, rank + 1].map((count) => total(burdens.slice(0, count)));
  let [passed, next] = [before, 0];
  const own = Array.from({ length: size - 1 }, (_, index) => {
    const due = (index + 1) * even;
    if (due <= before || due > after) return 0;
    for (; next < samples.length - 1 && passed + samples[next].burden < due; next++) passed += samples[next].burden;
    return samples[next].row;
  });
  return { aloneMs, leaves, rowMs, borders: ranks.sum(own) };
}
