// The arena of a byte grid:
//
//   header | stepper's data | scratch for each task | tally | patch records | column mask | buffer 0 | buffer 1
//
// A buffer holds one generation, a byte a cell. Its ghosts show what lies beyond the edges:
//
//   +---------------------------+
//   |        reach rows         |
//   | margin | cells |  margin  |   a margin is the reach, rounded up to whole cache lines
//   |        reach rows         |
//   +---------------------------+
import { roundUp } from '../../base/bits.js';
import { DATA_AT, type Stepper } from './stepper.js';

export const LINE = 64;

/** Byte offsets of the words that the kernel reads from the header. */
export const HEADER = { pitch: 0, width: 4, records: 8, mask: 12, parity: 16 } as const;

/**
 * The header's other words, with which a lone patch follows the changes through further generations: how many it may still
 * take, the rectangle that it has to stay in, and one around the changes of all but the last.
 */
export const FOLLOWING = { generations: 20, room: 32, changed: 48 } as const;

/** A patch's record is two rectangles, each as left, top, right, bottom: the cells to compute, then those that changed. */
export const RECORD_WORDS = 8;

/** Each task's scratch starts with a word for each vector of a patch's width, which gathers the lanes that changed. */
export const changeBytes = ({ largest }: Stepper): number => roundUp(largest.width / 4, LINE);
export const taskBytes = (stepper: Stepper): number => changeBytes(stepper) + roundUp(stepper.scratchBytes, LINE);
export const scratchAt = ({ data }: Stepper): number => DATA_AT + roundUp(data?.length ?? 0, LINE);

export interface ByteLayout {
  readonly width: number;
  readonly height: number;
  readonly pitch: number;
  readonly tilesAcross: number;
  readonly tileCount: number;
  /** Where a survey leaves its findings. */
  readonly tally: number;
  readonly records: number;
  /** A row that has 255 in the columns of cells, and 0 after them. */
  readonly mask: number;
  /** The address of the top-left cell in each buffer. */
  readonly buffers: readonly number[];
  readonly bytes: number;
}

export function layoutFor(stepper: Stepper, reach: number, tasks: number, width: number, height: number): ByteLayout {
  const margin = roundUp(reach, LINE);
  // An odd number of lines spreads a tile's rows over all sets of the cache.
  const lines = (roundUp(width, LINE) + 2 * margin) / LINE;
  const pitch = LINE * (lines + 1 - (lines % 2));
  const tilesAcross = Math.ceil(width / stepper.tile.width);
  const tileCount = tilesAcross * Math.ceil(height / stepper.tile.height);
  const tally = scratchAt(stepper) + tasks * taskBytes(stepper);
  const records = tally + LINE + stepper.tile.width;
  const mask = records + roundUp(4 * RECORD_WORDS * tileCount, LINE);
  // A spare row before and after each buffer takes the reads that overshoot.
  const bufferBytes = (height + 2 * reach + 2) * pitch;
  const start = mask + pitch;
  const buffers = [0, 1].map((buffer) => start + buffer * bufferBytes + (reach + 1) * pitch + margin);
  return {
    width,
    height,
    pitch,
    tilesAcross,
    tileCount,
    tally,
    records,
    mask,
    buffers,
    bytes: start + 2 * bufferBytes,
  };
}
