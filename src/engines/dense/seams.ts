// Shifted, twisted and spherical edges as a table of moves. A move copies some bits from a word of cells to a word of
// ghosts, turned and perhaps mirrored, so that one kernel serves every surface and a folded row goes a word at a time.
//
//   table   start and end of the mirrored moves | of the others          byte addresses; a table for each buffer
//   move    source | target | mask | 32 * outward + turn
//
// `outward` is -1 or 1: the way to the same move in the next row of a deep halo. Shifts ignore it.
import { LOWER_BLOCKS } from '../../base/bits.js';
import { defineKernel, is, type KernelBuilder } from '../../kernels/ir/builder.js';
import type { Int, Scalar } from '../../kernels/ir/program.js';
import { type Backend, cachedKernel, type Kernel } from '../../kernels/runtime/backend.js';
import { cellSeenAt } from '../../topology/edges.js';
import type { Grid } from '../../topology/grid.js';
import type { Band } from './band.js';
import type { RowLayout } from './layout.js';
import type { Plan } from './plan.js';

const MOVE = { source: 0, target: 1, mask: 2, turn: 3, words: 4 } as const;
const TABLE_WORDS = 4;

/** The room for both buffers' tables. A shifted or mirrored word has at most two sources, besides the corners. */
export function seamWordsFor({ kind, height }: Grid, { width, words }: RowLayout, hasSideSeams: boolean): number {
  const rowMoves = kind === 'sphere' ? width + 72 : 2 * words + 8;
  return 2 * (TABLE_WORDS + MOVE.words * (2 * rowMoves + (hasSideSeams ? 3 * height : 0)));
}

/** Writes the tables of a band that is the whole grid, on one shelf. */
export function writeSeams(band: Band): void {
  const { arena, seamSpace } = band.shelves[0];
  const { grid } = band.job;
  const { layout, edges, seamWords } = band.plan;
  const { words, width, rowStride } = layout;
  const memory = arena.words;
  const addressOf = (buffer: number, row: number, word: number): number => {
    const slab = band.slabOf(row);
    return 4 * (slab.buffers[buffer] + (row - slab.top) * rowStride + word);
  };
  const tables = [seamSpace, seamSpace + TABLE_WORDS];
  const room = seamWords / 2 - TABLE_WORDS;
  // Plain moves grow down from the end of a table's room, and mirrored ones up from its start.
  const start = seamSpace + 2 * TABLE_WORDS;
  let [low, high] = [start, start + room];

  /** Adds the moves for the bits of one word from `first` up to `end`. */
  const addMoves = (row: number, word: number, first: number, end: number): void => {
    const sourceOf = (bit: number): number[] => {
      const [u, v] = cellSeenAt(grid, bit * words + word, row) as [number, number];
      return [v, u % words, Math.floor(u / words)];
    };
    for (let bit = first; bit < end; ) {
      const [fromRow, fromWord, fromBit] = sourceOf(bit);
      let [count, direction, mask] = [1, 1, 1 << bit];
      for (; bit + count < end; mask |= 1 << (bit + count++)) {
        const next = sourceOf(bit + count);
        if (next[0] !== fromRow || next[1] !== fromWord) break;
        if (count === 1 && next[2] === fromBit - 1) direction = -1;
        if (next[2] !== fromBit + direction * count) break;
      }
      if (low === high) throw new Error('the seams have to fit their table');
      if (direction > 0) high -= MOVE.words;
      else low += MOVE.words;
      for (let buffer = 0; buffer < 2; buffer++) {
        const move = (direction > 0 ? high : low - MOVE.words) + buffer * room;
        memory[move + MOVE.source] = addressOf(buffer, fromRow, fromWord);
        memory[move + MOVE.target] = addressOf(buffer, row, word);
        memory[move + MOVE.mask] = mask;
        memory[move + MOVE.turn] = (row < 0 ? -32 : 32) + ((bit - (direction > 0 ? fromBit : 31 - fromBit)) & 31);
      }
      bit += count;
    }
  };

  for (const row of [-1, grid.height])
    for (let word = -1; word <= words; word++)
      addMoves(row, word, 0, Math.min(32, Math.floor((width - word) / words) + 1));
  if (edges === 'zero') {
    const { word, bit } = layout.placeOf(width);
    for (let row = 0; row < grid.height; row++) {
      addMoves(row, -1, 0, 1);
      addMoves(row, word, bit, bit + 1);
      if (word === 0) addMoves(row, words, bit - 1, bit);
    }
  }
  for (const [buffer, table] of tables.entries())
    memory.set(
      [start, low, high, start + room].map((word) => 4 * (word + buffer * room)),
      table,
    );
}

/** The address of a buffer's table, given that of the first. */
export const seamTable = ({ int }: KernelBuilder, tables: Int, buffer: Scalar): Scalar =>
  int.add(tables, int.mul(buffer, 4 * TABLE_WORDS));

/** Makes a table's moves, for the ghosts or for the halo rows that lie `depth` further out. */
export function fillSeams(k: KernelBuilder, plan: Plan, table: Scalar, depth?: Scalar): void {
  const { int } = k;
  const mirrored = (word: Scalar): Scalar =>
    LOWER_BLOCKS.reduce(
      (bits, mask, step) => int.or(int.and(int.shr(bits, 16 >> step), mask), int.shl(int.and(bits, mask), 16 >> step)),
      word,
    );
  for (const isMirrored of [true, false]) {
    const [move, end] = [k.variable(int.load(table, isMirrored ? 0 : 8)), int.load(table, isMirrored ? 4 : 12)];
    k.loop(() => {
      k.exitIf(is(move, 'eq', end));
      const [mask, turn] = [MOVE.mask, MOVE.turn].map((word) => int.load(move, 4 * word));
      const [source, target] = [MOVE.source, MOVE.target].map((word) => {
        const address = int.load(move, 4 * word);
        return depth ? int.add(address, int.mul(int.mul(depth, 4 * plan.layout.rowStride), int.sar(turn, 5))) : address;
      });
      for (let plane = 0; plane < (depth ? plan.layout.planes : plan.seenPlanes); plane++) {
        const offset = 4 * plane * plan.layout.planeStride;
        const [read, old] = [int.load(source, offset), int.load(target, offset)];
        const bits = isMirrored ? mirrored(read) : read;
        const turned = int.or(int.shl(bits, turn), int.shr(bits, int.sub(0, turn)));
        int.store(target, offset, int.xor(old, int.and(int.xor(old, turned), mask)));
      }
      k.assign(move, int.add(move, 4 * MOVE.words));
    });
  }
}

/** The kernel (the tables' address, buffer, halo rows). */
export const seamKernel = (backend: Backend, plan: Plan): Kernel =>
  cachedKernel(backend, `seams,${plan.layout.planes},${plan.layout.planeStride}`, () =>
    defineKernel(backend, (k, [tables, buffer, rows]) =>
      k.range(0, rows, 1, (depth) => fillSeams(k, plan, seamTable(k, tables, buffer), depth)),
    ),
  );
