// Where borders go, and how deep halos are, from where the ranks' work and cells lie.
import type { Load } from '../engines/band.js';
import type { Bands } from './bands.js';
import type { Ranks } from './ranks.js';
import type { Review } from './shared-engine.js';

/** By how much the greatest burden may pass the mean: for ever, and until that has cost as much as a move. */
const [TOLERANCE, PLAINLY_UNEVEN] = [0.02, 0.25];
/** What it costs to move borders, in milliseconds: at least, and for each leaf that a rank gives away. */
const [LEAST_MOVE, LEAF_MOVE] = [1, 1.5e-3];
/** Speeds are averaged over about this many milliseconds, and start as if the ranks had been equal for so long. */
const [SPEED_MEMORY, EQUAL_START] = [5000, 1000];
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

const total = (values: readonly number[]): number => values.reduce((a, b) => a + b, 0);

/**
 * Each rank has a burden: its share of all the time, and a little of all the memory. Time is work, which is counted, over
 * speed, which is measured slowly: borders would otherwise chase every hiccup of a machine. Every rank makes each call.
 */
export class Balancer {
  /** Lately, on this rank. */
  private busyMs = 0;
  private work = 0;
  /** What uneven burdens have cost since the borders last moved. */
  private lostMs = 0;

  constructor(private readonly ranks: Ranks) {}

  review(bands: Bands, load: Load, busyMs: number, generations: number): Balance {
    const { ranks } = this;
    const { rank, size } = ranks;
    const [first, end] = [bands.borders[rank], bands.borders[rank + 1]];
    const [working, holding] = [load.working, load.holding].map((rows) =>
      rows.filter((row) => row >= first && row < end).sort(ascending),
    );
    // The rest is in halos.
    const ownShare = working.length / Math.max(1, load.working.length);
    const ownLeaves = (load.leaves * holding.length) / Math.max(1, load.holding.length);
    const middleRows = working.length > 0 ? working[(3 * working.length) >> 2] - working[working.length >> 2] : 0;
    const kept = Math.exp(-busyMs / SPEED_MEMORY);
    this.busyMs = kept * this.busyMs + busyMs;
    this.work = kept * this.work + load.work * generations;
    const ownMs = busyMs * ownShare;
    const [busy, rowMs, work, cells, fullness, pastMs, pastWork] = ranks.fromEach([
      ownMs,
      ownMs / generations / (2 * middleRows + 32),
      load.work * ownShare,
      ownLeaves,
      load.fullness,
      this.busyMs,
      this.work,
    ]);
    const review = { aloneMs: total(busy), leaves: total(cells), rowMs: total(rowMs) / size, borders: undefined };

    const equalWork = (EQUAL_START * total(pastWork)) / total(pastMs);
    const times = work.map(
      (amount, index) => amount && (amount * (pastMs[index] + EQUAL_START)) / (pastWork[index] + equalWork),
    );
    const weight = Math.min(Math.max(MEMORY_WEIGHT[0], Math.max(...fullness) ** 2), MEMORY_WEIGHT[1]);
    const [perTime, perLeaf] = [total(times) && (1 - weight) / total(times), review.leaves && weight / review.leaves];
    const burdens = times.map((time, index) => time * perTime + cells[index] * perLeaf);
    const excess = (size * Math.max(...burdens)) / total(burdens) - 1;
    this.lostMs = excess > TOLERANCE ? this.lostMs + (excess * review.aloneMs) / size : 0;
    const cost = LEAST_MOVE + (LEAF_MOVE * Math.min(excess, 1) * review.leaves) / size;
    // What is plainly uneven cannot wait, since memory may be running out.
    if (!(this.lostMs > cost || excess > PLAINLY_UNEVEN)) return review;
    this.lostMs = 0;
    const samples = [
      ...working.map((row) => ({ row, burden: (times[rank] * perTime) / working.length })),
      ...holding.map((row) => ({ row, burden: (ownLeaves * perLeaf) / holding.length })),
    ];
    return { ...review, borders: ranks.sum(bordersWithin(rank, burdens, samples)) };
  }
}

/** The inner borders that fall in one rank's band, which the burdens before it tell. The others are 0. */
function bordersWithin(rank: number, burdens: readonly number[], samples: { row: number; burden: number }[]): number[] {
  samples.sort((a, b) => a.row - b.row);
  const [before, after, all] = [rank, rank + 1, burdens.length].map((count) => total(burdens.slice(0, count)));
  let [passed, next] = [before, 0];
  return burdens.slice(1).map((_, index) => {
    const due = ((index + 1) * all) / burdens.length;
    if (due <= before || due > after) return 0;
    for (; next < samples.length - 1 && passed + samples[next].burden < due; next++) passed += samples[next].burden;
    return samples[next].row;
  });
}
