// A square of two-state cells that is made once and lent to one small pattern after another. It holds the last two
// generations, and computes only the words whose surroundings differ from those of two generations before, so still
// lifes, blinkers and empty space cost nothing.
//
// A word is 32 cells of a row, bit 0 leftmost. Words run down a column, then on to the next:
//
//   word = column * ROWS + y         tile = word >> 5, which is 32×32 cells; a mask has a bit for each of its rows

import { bitCount, lowestBit } from '../../base/bits.js';
import { edgesOf, type Words } from '../../pattern/word-cells.js';
import type { CircuitRule } from '../../rule/circuit/rule.js';
import type { Seed } from './seed.js';

const COLUMNS = 128;
/** Odd, so that neighbouring columns do not compete for the same cache lines. */
const TILES_DOWN = 129;
const ROWS = 32 * TILES_DOWN;
const TILES = COLUMNS * TILES_DOWN;
const WORDS = COLUMNS * ROWS;
/** The middle of the middle tile. */
const CENTRE = 32 * 64 + 16;

/** The cells of both generations, and a third layer for `clusters`. The system maps pages only as they are touched. */
const cells = new Int32Array(3 * WORDS);
/** The rows to compute in the next generation, and the tiles that have some. */
const due = new Int32Array(TILES);
const dueTiles = new Int32Array(TILES);
/** Pairs of tile and rows, for the generation under way. */
const work = new Int32Array(2 * TILES);
/** The rows that have ever been written, and the tiles that have some. */
const used = new Int32Array(TILES);
const usedTiles = new Int32Array(TILES);

/** For each half of a word. */
let bitCounts: Uint8Array | undefined;

const lookups = new WeakMap<CircuitRule, readonly Uint8Array[]>();

/** The rule's tables with the north-west cell in bit 0, as it is in a word. */
function lookupsOf(rule: CircuitRule): readonly Uint8Array[] {
  const reversed = (index: number): number =>
    Number.parseInt([...(512 + index).toString(2)].reverse().join(''), 2) >> 1;
  const tables = lookups.get(rule) ?? rule.phases.map((table) => table.map((_, index) => table[reversed(index)]));
  lookups.set(rule, tables);
  return tables;
}

const westOf = (at: number): number => (cells[at] << 1) | (cells[at - ROWS] >>> 31);
const eastOf = (at: number): number => (cells[at] >>> 1) | (cells[at + ROWS] << 31);

/** The next generation of a word, in any rule: only the cells with something alive nearby are looked up. */
function lookUp(table: Uint8Array, at: number): number {
  const westUp = westOf(at - 1);
  const west = westOf(at);
  const westDown = westOf(at + 1);
  const eastUp = eastOf(at - 1);
  const east = eastOf(at);
  const eastDown = eastOf(at + 1);
  let near = westUp | west | westDown | eastUp | east | eastDown | cells[at - 1] | cells[at] | cells[at + 1];
  let next = 0;
  for (; near !== 0; near &= near - 1) {
    const bit = lowestBit(near);
    const index =
      bit < 30
        ? ((westUp >>> bit) & 7) | (((west >>> bit) & 7) << 3) | (((westDown >>> bit) & 7) << 6)
        : ((eastUp >>> (bit - 2)) & 7) | (((east >>> (bit - 2)) & 7) << 3) | (((eastDown >>> (bit - 2)) & 7) << 6);
    next |= table[index] << bit;
  }
  return next;
}

class Board {
  /** Generations since `load`. */
  age = 0;
  /** How many tiles have been visited since `load`, as a measure of time. */
  visits = 0;
  /** The cells have come too near the edge to go on. */
  isFull = false;
  private tables: readonly Uint8Array[] | undefined;
  private phase = 0;
  /** The coordinates of the board's top-left cell. */
  private x = 0;
  private y = 0;
  private dueCount = 0;
  private usedCount = 0;
  private counts: Uint8Array | undefined;
  private readonly populations = new Int32Array(2);

  /** This generation is the one of two before, so the last two repeat for ever. */
  get isQuiet(): boolean {
    return this.dueCount === 0;
  }

  /** Known only if `load` was told to count. */
  get population(): number {
    return this.populations[this.age & 1];
  }

  load({ rule, words }: Seed, phase: number, counts: boolean): void {
    this.clear();
    const { left, top, right, bottom } = edgesOf(words);
    this.x = ((left + right) >> 1) - CENTRE;
    this.y = ((top + bottom) >> 1) - CENTRE;
    this.tables = rule.digest === 'B3/S23' ? undefined : lookupsOf(rule);
    this.phase = phase;
    if (counts) bitCounts ??= new Uint8Array(2 ** 16).map((_, half) => bitCount(half));
    this.counts = counts ? bitCounts : undefined;
    for (let at = 0; at < words.length; at += 3) {
      const x = words[at] - this.x;
      const word = (x >> 5) * ROWS + words[at + 1] - this.y;
      this.put(word, words[at + 2] << (x & 31));
      if (x & 31) this.put(word + ROWS, words[at + 2] >>> (32 - (x & 31)));
    }
    this.markUsed();
  }

  /** Not while `isFull`. */
  step(): void {
    const count = this.dueCount;
    for (let index = 0; index < count; index++) {
      const tile = dueTiles[index];
      work[2 * index] = tile;
      work[2 * index + 1] = due[tile];
      due[tile] = 0;
    }
    this.dueCount = 0;
    // The first cells have no past to be compared with.
    if (this.age === 0) this.markUsed();
    const table = this.tables?.[(this.phase + this.age) % this.tables.length];
    for (let index = 0; index < count; index++) {
      if (table) this.stepByTable(work[2 * index], work[2 * index + 1], table);
      else this.stepLife(work[2 * index], work[2 * index + 1]);
    }
    this.visits += count;
    this.age++;
  }

  has(x: number, y: number): boolean {
    const column = x - this.x;
    return ((cells[(this.age & 1) * WORDS + (column >> 5) * ROWS + y - this.y] >>> column) & 1) === 1;
  }

  words(): Words {
    const layer = (this.age & 1) * WORDS;
    const words: number[] = [];
    for (let index = 0; index < this.usedCount; index++) {
      const tile = usedTiles[index];
      const x = this.x + 32 * ((tile / TILES_DOWN) | 0);
      const y = this.y + 32 * (tile % TILES_DOWN);
      for (let rows = used[tile]; rows !== 0; rows &= rows - 1) {
        const word = cells[layer + 32 * tile + lowestBit(rows)];
        if (word !== 0) words.push(x, y + lowestBit(rows), word);
      }
    }
    return words;
  }

  /** The cells of this generation and the last, as lists of x, y, x, y… Cells that can share a neighbour share a list. */
  clusters(): number[][] {
    const words: number[] = [];
    for (let index = 0; index < this.usedCount; index++) {
      for (let rows = used[usedTiles[index]]; rows !== 0; rows &= rows - 1) {
        const word = 32 * usedTiles[index] + lowestBit(rows);
        const either = cells[word] | cells[WORDS + word];
        if (either !== 0) cells[2 * WORDS + words[words.push(word) - 1]] = either;
      }
    }
    const clusters: number[][] = [];
    for (const word of words) {
      while (cells[2 * WORDS + word] !== 0) {
        const bit = lowestBit(cells[2 * WORDS + word]);
        cells[2 * WORDS + word] ^= 1 << bit;
        clusters.push(this.flood(this.x + 32 * ((word / ROWS) | 0) + bit, this.y + (word % ROWS)));
      }
    }
    return clusters;
  }

  /** Takes a cell's cluster out of the third layer. */
  private flood(x: number, y: number): number[] {
    const found = [x, y];
    for (let next = 0; next < found.length; next += 2) {
      const left = found[next] - 2 - this.x;
      const top = found[next + 1] - 2;
      for (let column = left >> 5; column <= (left + 4) >> 5; column++) {
        const shift = left - 32 * column;
        const mask = shift >= 0 ? 31 << shift : 31 >> -shift;
        for (let row = top, word = 2 * WORDS + column * ROWS + top - this.y; row < top + 5; row++, word++) {
          for (let bits = cells[word] & mask; bits !== 0; bits &= bits - 1)
            found.push(this.x + 32 * column + lowestBit(bits), row);
          cells[word] &= ~mask;
        }
      }
    }
    return found;
  }

  private clear(): void {
    for (let index = 0; index < this.dueCount; index++) due[dueTiles[index]] = 0;
    for (let index = 0; index < this.usedCount; index++) {
      const tile = usedTiles[index];
      for (let rows = used[tile]; rows !== 0; rows &= rows - 1) {
        const word = 32 * tile + lowestBit(rows);
        cells[word] = cells[WORDS + word] = 0;
      }
      used[tile] = 0;
    }
    this.populations[0] = this.populations[1] = this.age = this.visits = this.dueCount = this.usedCount = 0;
    this.isFull = false;
  }

  private put(word: number, bits: number): void {
    if (bits === 0) return;
    cells[word] |= bits;
    this.populations[0] += bitCount(bits);
    this.use(word >> 5, 1 << (word & 31));
  }

  private use(tile: number, rows: number): void {
    if (used[tile] === 0) {
      usedTiles[this.usedCount++] = tile;
      const column = (tile / TILES_DOWN) | 0;
      const row = tile % TILES_DOWN;
      if (column < 2 || column >= COLUMNS - 2 || row < 2 || row >= TILES_DOWN - 2) this.isFull = true;
    }
    used[tile] |= rows;
  }

  private markUsed(): void {
    for (let index = 0; index < this.usedCount; index++) {
      const tile = usedTiles[index];
      let columns = 0;
      for (let rows = used[tile]; rows !== 0; rows &= rows - 1) columns |= cells[32 * tile + lowestBit(rows)];
      this.markChange(tile, used[tile], columns);
    }
  }

  private markChange(tile: number, rows: number, columns: number): void {
    this.markAround(tile, rows);
    if (columns & 1) this.markAround(tile - TILES_DOWN, rows);
    if (columns < 0) this.markAround(tile + TILES_DOWN, rows);
  }

  private markAround(tile: number, rows: number): void {
    this.mark(tile, rows | (rows << 1) | (rows >>> 1));
    if (rows & 1) this.mark(tile - 1, 1 << 31);
    if (rows < 0) this.mark(tile + 1, 1);
  }

  private mark(tile: number, rows: number): void {
    if (due[tile] === 0) dueTiles[this.dueCount++] = tile;
    due[tile] |= rows;
  }

  private finishTile(tile: number, changedRows: number, changedColumns: number, gain: number): void {
    if (changedRows === 0) return;
    this.populations[~this.age & 1] += gain;
    this.use(tile, changedRows);
    this.markChange(tile, changedRows, changedColumns);
  }

  private stepByTable(tile: number, rows: number, table: Uint8Array): void {
    const other = this.age & 1 ? -WORDS : WORDS;
    let [changedRows, changedColumns, gain] = [0, 0, 0];
    for (let rest = rows; rest !== 0; rest &= rest - 1) {
      const at = (this.age & 1) * WORDS + 32 * tile + lowestBit(rest);
      const old = cells[at + other];
      const next = lookUp(table, at);
      if (next === old) continue;
      cells[at + other] = next;
      changedRows |= rest & -rest;
      changedColumns |= next ^ old;
      gain += bitCount(next) - bitCount(old);
    }
    this.finishTile(tile, changedRows, changedColumns, gain);
  }

  /** Goes from the first of the rows to the last, so that they share their sums. */
  private stepLife(tile: number, rows: number): void {
    // The bundler turns a module's constants into variables, which would be fetched and checked at each use.
    const words = cells;
    const stride = ROWS | 0;
    const other = (this.age & 1 ? -WORDS : WORDS) | 0;
    const start = ((this.age & 1) * WORDS + 32 * tile) | 0;
    const last = (start + 31 - Math.clz32(rows)) | 0;
    const { counts } = this;
    let at = (start + lowestBit(rows) - 1) | 0;
    let centre = words[at];
    let west = (centre << 1) | (words[at - stride] >>> 31);
    let east = (centre >>> 1) | (words[at + stride] << 31);
    let upOnes = west ^ east ^ centre;
    let upTwos = (west & east) | ((west ^ east) & centre);
    centre = words[++at];
    west = (centre << 1) | (words[at - stride] >>> 31);
    east = (centre >>> 1) | (words[at + stride] << 31);
    let sideOnes = west ^ east;
    let sideTwos = west & east;
    let changedRows = 0;
    let changedColumns = 0;
    let gain = 0;
    while (at <= last) {
      const target = (at + other) | 0;
      at = (at + 1) | 0;
      const below = words[at];
      west = (below << 1) | (words[(at - stride) | 0] >>> 31);
      east = (below >>> 1) | (words[(at + stride) | 0] << 31);
      const downOnes = west ^ east ^ below;
      const downTwos = (west & east) | ((west ^ east) & below);
      const carry = (upOnes & downOnes) | ((upOnes ^ downOnes) & sideOnes);
      const oneTwo = (upTwos ^ downTwos ^ sideTwos ^ carry) & ~((upTwos & downTwos) | (sideTwos & carry));
      const next = oneTwo & ((upOnes ^ downOnes ^ sideOnes) | centre);
      const old = words[target];
      const change = next ^ old;
      words[target] = next;
      changedRows |= ((change | (~change + 1)) >>> 31) << target;
      changedColumns |= change;
      if (counts)
        gain = (gain + counts[next & 0xffff] + counts[next >>> 16] - counts[old & 0xffff] - counts[old >>> 16]) | 0;
      upOnes = sideOnes ^ centre;
      upTwos = sideTwos | (sideOnes & centre);
      sideOnes = west ^ east;
      sideTwos = west & east;
      centre = below;
    }
    this.finishTile(tile, changedRows, changedColumns, gain);
  }
}

/** There is one board, so whoever loads it has to finish with it before any `await`. */
export const board = new Board();
