// Nearly all ash is pieces of up to 8×4 cells, of a few kinds. This kernel takes those that it knows out of the envelope.
// It knows a piece by two words, its envelope and its cells, each with a byte for a row. A table has one slot for each key.
import { defineKernel, is, type KernelBuilder } from '../../kernels/ir/builder.js';
import type { Int, Scalar } from '../../kernels/ir/program.js';
import { type Backend, cachedKernel, type Kernel } from '../../kernels/runtime/backend.js';
import type { Rule } from '../../rule/rule.js';
import { AT, COLUMNS, PIECE_SLOT_BITS, STEP, STRIP_WORDS } from './layout.js';
import { highestBitOf, rowsAt, rowsInUse, TILE_BYTES } from './places.js';

export const [SMALL_WIDTH, SMALL_HEIGHT] = [8, 4];
/** A piece is looked for in a window as wide as a strip, with its first cell in this column. */
export const MIDDLE_COLUMN = 11;

/** On hexagons, which cells touch depends on how the whole cluster lies, so no piece of one is taken alone. */
export const takesWholeClusters = (rule: Rule): boolean => rule.lattice === 'hexagonal';

const [ENVELOPE_FACTOR, CELLS_FACTOR] = [0x9e3779b1 | 0, 0x85ebca6b | 0];

/** Enters a piece in the table, in place of any other with its slot, and gives that slot. */
export function enterPiece(words: Int32Array, envelope: number, cells: number): number {
  const slot = (Math.imul(envelope, ENVELOPE_FACTOR) + Math.imul(cells, CELLS_FACTOR)) >>> (32 - PIECE_SLOT_BITS);
  words[AT.pieces + 2 * slot] = envelope;
  words[AT.pieces + 2 * slot + 1] = cells;
  return slot;
}

/** Kernel code for the window on the first cell of a strip's word. Row -1 is the one above that. */
class PieceWindow {
  private readonly start: Scalar;
  /** Shifts a word of the window's first strip down, and one of its second up. */
  private readonly down: Scalar;
  private readonly up: Scalar;

  constructor(
    private readonly k: KernelBuilder,
    wordAt: Scalar,
  ) {
    const { int } = k;
    const column = int.sub(int.trailingZeros(int.load(wordAt)), STEP + MIDDLE_COLUMN);
    const isInWest = int.sar(column, 31);
    const skip = int.add(column, int.and(isInWest, COLUMNS));
    this.start = k.variable(int.sub(int.sub(wordAt, 4), int.and(isInWest, 4 * STRIP_WORDS)));
    this.down = int.add(skip, STEP);
    this.up = int.sub(COLUMNS, skip);
  }

  moveUp(): void {
    this.k.assign(this.start, this.k.int.sub(this.start, 4));
  }

  /** `offset` leads to the other copy. */
  read(row: number, offset?: Scalar): Scalar {
    const { int } = this.k;
    const start = offset ? int.add(this.start, offset) : this.start;
    const [first, second] = [0, STRIP_WORDS].map((strip) => int.load(start, 4 * (strip + row + 1)));
    return int.or(int.shr(first, this.down), int.shl(int.shr(second, STEP), this.up));
  }

  /** The cells have to be set. */
  clear(row: number, cells: Scalar): void {
    const { int } = this.k;
    const parts = [
      int.and(int.shl(cells, this.down), ~(-1 << (COLUMNS + STEP))),
      int.shl(int.shr(cells, this.up), STEP),
    ];
    for (const [strip, part] of parts.entries()) {
      const offset = 4 * (strip * STRIP_WORDS + row + 1);
      int.store(this.start, offset, int.xor(int.load(this.start, offset), part));
    }
  }
}

/** Some cells around the window's first one. `faults` is 0 if they are small, and apart from all others. */
interface PieceRows {
  readonly rows: readonly Scalar[];
  readonly faults: Scalar;
}

const widenedRow = ({ int }: KernelBuilder, cells: Scalar): Scalar =>
  int.or(cells, int.or(int.shl(cells, 1), int.shr(cells, 1)));

/**
 * Without a branch, finds the rows of a small box around the window's first cell. `faults` is 0 if nothing touches it,
 * or with `wide` is within two cells of its columns and of the rows that it may have.
 */
function findBox(k: KernelBuilder, window: PieceWindow, wide: boolean): PieceRows {
  const { int } = k;
  const ifAny = (cells: Scalar, value: Int): Scalar => int.select(is(cells, 'ne', 0), value, 0);
  const whole = Array.from({ length: SMALL_HEIGHT }, (_, row) => window.read(row));
  const gaps = int.xor(whole.reduce(int.or), -1);
  const left = int.add(highestBitOf(k, int.or(int.and(gaps, (1 << MIDDLE_COLUMN) - 1), 1)), 1);
  const right = int.trailingZeros(int.or(int.and(gaps, -1 << MIDDLE_COLUMN), 2 << (MIDDLE_COLUMN + SMALL_WIDTH)));
  const columns = int.sub(int.shl(1, right), int.shl(1, left));
  const rows: Scalar[] = [];
  for (const [row, cells] of whole.entries())
    rows.push(int.and(cells, row < 2 ? columns : ifAny(rows[row - 1], columns)));
  const around = wide
    ? [-2, -1, SMALL_HEIGHT, SMALL_HEIGHT + 1]
        .map((row) => window.read(row))
        .concat(whole.map((cells, row) => int.xor(cells, rows[row])))
    : [window.read(-1), ifAny(rows[SMALL_HEIGHT - 1], window.read(SMALL_HEIGHT))];
  const touching = int.and(around.reduce(int.or), widenedRow(k, wide ? widenedRow(k, columns) : columns));
  return { rows, faults: int.select(is(int.sub(right, left), 'gt', SMALL_WIDTH), 1, touching) };
}

/** Slower, for a piece that shares its box or starts in another tile. It follows the cells that touch, and the window goes up with them. */
function findIsland(k: KernelBuilder, window: PieceWindow): PieceRows {
  const { int } = k;
  const rows = Array.from({ length: SMALL_HEIGHT }, (_, row) => k.variable(row === 0 ? 1 << MIDDLE_COLUMN : 0));
  const above = (): Scalar => int.and(window.read(-1), widenedRow(k, rows[0]));
  const rise = k.variable(0);
  k.loop(() => {
    const added = k.variable(0);
    const higher = k.variable(above());
    k.if(is(int.select(is(rise, 'lt', SMALL_HEIGHT - 1), higher, 0), 'ne', 0), () => {
      window.moveUp();
      for (let row = SMALL_HEIGHT - 1; row >= 0; row--) k.assign(rows[row], row > 0 ? rows[row - 1] : higher);
      k.assign(rise, int.add(rise, 1));
      k.assign(added, 1);
    });
    for (const [row, cells] of rows.entries()) {
      const near = rows.slice(Math.max(0, row - 1), row + 2).reduce(int.or);
      const grown = int.and(window.read(row), widenedRow(k, near));
      k.assign(added, int.or(added, int.xor(grown, cells)));
      k.assign(cells, grown);
    }
    k.exitIf(is(added, 'eq', 0));
  });
  const columns = rows.reduce(int.or);
  const faults = [
    int.shr(int.shr(columns, int.trailingZeros(columns)), SMALL_WIDTH),
    above(),
    int.and(window.read(SMALL_HEIGHT), widenedRow(k, rows[SMALL_HEIGHT - 1])),
  ];
  return { rows, faults: faults.reduce(int.or) };
}

/** Lists a piece's slot and clears its envelope, or else does `otherwise`. */
function takePiece(
  k: KernelBuilder,
  window: PieceWindow,
  toCells: Scalar,
  { rows, faults }: PieceRows,
  otherwise: () => void,
): void {
  const { int } = k;
  const shift = int.trailingZeros(rows.reduce(int.or));
  const key = [rows, rows.map((mask, row) => int.and(window.read(row, toCells), mask))].map((bytes) =>
    bytes.map((cells) => int.shr(cells, shift)).reduceRight((lower, cells) => int.or(int.shl(lower, 8), cells)),
  );
  const hash = int.add(int.mul(key[0], ENVELOPE_FACTOR), int.mul(key[1], CELLS_FACTOR));
  const slot = int.shr(hash, 32 - PIECE_SLOT_BITS);
  const differences = key.map((word, at) => int.xor(word, int.load(int.shl(slot, 3), 4 * (AT.pieces + at))));
  const count = int.add(int.load(0, 4 * AT.found), 1);
  const overflow = int.shr(count, PIECE_SLOT_BITS);
  k.if(is([faults, overflow, ...differences].reduce(int.or), 'ne', 0), otherwise, () => {
    int.store(0, 4 * AT.found, count);
    int.store(int.shl(count, 2), 4 * AT.found, slot);
    for (const [row, cells] of rows.entries()) window.clear(row, cells);
  });
}

/**
 * The kernel takes the first place to look at in the list of ash tiles, its length, and the word addresses of the cells
 * and of their envelope. It lists the slots of the pieces that it takes at `AT.found`, after their number. It stops at
 * the first cell of any other piece, or when that list is full, and gives the tile's place.
 */
export const smallPiecesKernel = (backend: Backend, rule: Rule): Kernel =>
  cachedKernel(backend, `soups pieces ${takesWholeClusters(rule)}`, () =>
    defineKernel(backend, (k, [first, length, nowAt, envelopeAt]) => {
      const { int } = k;
      const [envelope, toCells] = [envelopeAt, int.sub(nowAt, envelopeAt)].map((words) => int.shl(words, 2));
      int.store(0, 4 * AT.found, 0);
      k.range(first, length, 1, (index) => {
        const tile = int.add(envelope, int.mul(int.load(int.shl(index, 2), 4 * AT.ash), TILE_BYTES));
        k.loop(() => {
          const inUse = rowsInUse(k, rowsAt(k, tile));
          k.exitIf(is(inUse, 'eq', 0));
          const window = new PieceWindow(k, int.add(tile, int.shl(int.trailingZeros(inUse), 2)));
          const wide = takesWholeClusters(rule);
          const giveUp = (): void => k.return(index);
          const tryIsland = (): void => takePiece(k, window, toCells, findIsland(k, window), giveUp);
          takePiece(k, window, toCells, findBox(k, window, wide), wide ? giveUp : tryIsland);
        });
      });
      k.return(length);
    }),
  );
