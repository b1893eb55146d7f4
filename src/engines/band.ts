import type { Span } from '../base/spans.js';
import type { Engine } from './engine.js';

/** Where an engine's work and memory are. Each list has the rows of an even sample, in any order. */
export interface Load {
  readonly working: readonly number[];
  readonly holding: readonly number[];
  /** What a generation costs now, in a unit of its own. */
  readonly work: number;
  /** About how many leaves are occupied, and what share of its memory they take. */
  readonly leaves: number;
  readonly fullness: number;
}

const LOAD_SAMPLES = 256;

/** The indices of an even sample of so many things. */
export const sampleOf = (count: number): number[] => {
  const length = Math.min(count, LOAD_SAMPLES);
  return Array.from({ length }, (_, index) => Math.floor(((index + 0.5) * count) / length));
};

/**
 * An engine that trades rows with others, which were loaded with the same rule, grid, origin and generation, and have
 * come as far. Rows count from the origin. Unlike an edit, a trade leaves the rest of the cells asleep.
 */
export interface BandEngine extends Engine {
  /** It is quickest in multiples of so many generations. */
  readonly stride: number;
  /** Advances all the way. `beyond` more generations are to follow. */
  pass(generations: number, beyond: number): void;
  /** In a form of its own, which is the same on every back end. */
  copyRows(rows: Span): Uint8Array;
  /** Takes a copy of the same rows. An empty one clears them. */
  replaceRows(rows: Span, copy: Uint8Array): void;
  load(): Load;
}
