// Generated code that finds, makes and frees tiles. Here a tile is the byte address of its record.
import { is, type KernelBuilder } from '../../../kernels/ir/builder.js';
import type { Int, Scalar } from '../../../kernels/ir/program.js';
import {
  AT_EDGE,
  CHAIN,
  CLOCKWISE,
  FLAGS,
  IN_USE,
  LINK_X,
  LINK_Y,
  LINKS,
  opposite,
  SELF,
  STAMP,
  TILE_X,
  TILE_Y,
} from '../layout.js';
import { FARTHEST_TILE, HASH_X, HASH_Y, STORE_HEADER } from '../store-header.js';

export class AllocatorWriter {
  constructor(
    private readonly k: KernelBuilder,
    readonly header: Scalar,
  ) {}

  read(word: number): Scalar {
    return this.k.int.load(this.header, 4 * word);
  }

  /** Runs `body` for every record that has been used, free or not, oldest first. */
  forEachRecord(body: (tile: Scalar, size: Scalar) => void): void {
    const { k } = this;
    const [size, end] = [this.read(STORE_HEADER.recordBytes), this.read(STORE_HEADER.end)];
    const tile = k.variable(size);
    k.loop(() => {
      k.exitIf(is(tile, 'eq', end));
      body(tile, size);
      k.assign(tile, k.int.add(tile, size));
    });
  }

  /** Finds a tile, or else makes it as `create` does. */
  obtain(x: Scalar, y: Scalar): Scalar {
    const { k } = this;
    const tile = this.find(x, y);
    k.if(is(tile, 'eq', 0), () => k.assign(tile, this.create(x, y, 0, this.find(k.int.sub(x, 1), k.int.sub(y, 1)))));
    return tile;
  }

  /** A variable, which is 0 when there is none. */
  find(x: Scalar, y: Scalar): Scalar {
    const { k } = this;
    const { int } = k;
    const tile = k.variable(int.load(this.bucketOf(x, y)));
    k.loop(() => {
      const distance = int.or(int.xor(int.load(tile, 4 * TILE_X), x), int.xor(int.load(tile, 4 * TILE_Y), y));
      k.exitIf(is(int.select(is(tile, 'eq', 0), 0, distance), 'eq', 0));
      k.assign(tile, int.load(tile, 4 * CHAIN));
    });
    return tile;
  }

  /**
   * Makes an absent tile, whose neighbour at `firstLink` is `first`, or 0 if it has none there.
   * The kernel returns 0 instead if the store is full or the place is too far away.
   */
  private create(x: Scalar, y: Scalar, firstLink: Int, first: Scalar): Scalar {
    const { k } = this;
    const { int } = k;
    k.if(is(this.read(STORE_HEADER.count), 'eq', this.read(STORE_HEADER.capacity)), () => k.return(0));
    for (const side of [x, y])
      k.if(is(int.add(side, FARTHEST_TILE), 'notBelow', 2 * FARTHEST_TILE + 1), () => k.return(0));

    const [free, end] = [this.read(STORE_HEADER.free), this.read(STORE_HEADER.end)];
    const tile = int.select(is(free, 'eq', 0), end, free);
    this.write(STORE_HEADER.free, int.load(free, 4 * CHAIN));
    this.add(STORE_HEADER.end, int.select(is(free, 'eq', 0), this.read(STORE_HEADER.recordBytes), 0));
    let atEdge: Int = 0;
    for (const [index, side] of [x, x, y, y].entries())
      atEdge = int.select(is(side, index & 1 ? 'gt' : 'lt', this.read(STORE_HEADER.inner + index)), 1, atEdge);
    this.add(STORE_HEADER.count, 1);
    this.add(STORE_HEADER.edgeCount, atEdge);
    int.store(tile, 4 * SELF, tile);
    int.store(tile, 4 * FLAGS, int.or(int.mul(atEdge, AT_EDGE), IN_USE));
    int.store(tile, 4 * TILE_X, x);
    int.store(tile, 4 * TILE_Y, y);
    this.linkIn(tile, firstLink, first);
    this.hashIn(tile);
    return tile;
  }

  /**
   * Goes through entries that are a tile plus a bit for some corners, and appends the readers of those corners to a
   * list, unless they have the stamp. It makes absent ones, and like `create` may return 0; doing it again is harmless.
   * `listEnd` is the address of the word that holds the list's end.
   */
  listReaders(first: Scalar, end: Scalar, firstLink: Scalar, stamp: Scalar, listEnd: Scalar): void {
    const { k } = this;
    const { int } = k;
    const entry = k.variable(first);
    k.loop(() => {
      k.exitIf(is(entry, 'eq', end));
      const tile = int.and(int.load(entry), ~15);
      const corners = k.variable(int.and(int.load(entry), 15));
      k.if(is(corners, 'ne', 0), () => this.listReadersOf(tile, corners, firstLink, stamp, listEnd));
      k.assign(entry, int.add(entry, 4));
    });
  }

  /** The same for one tile. `corners` is a variable, which is not 0 and is used up. */
  listReadersOf(tile: Scalar, corners: Scalar, firstLink: Scalar, stamp: Scalar, listEnd: Scalar): void {
    const { k } = this;
    const { int } = k;
    k.loop(() => {
      const link = int.add(firstLink, int.trailingZeros(corners));
      const reader = k.variable(int.load(this.slot(tile, link)));
      k.if(is(reader, 'eq', 0), () => {
        const [x, y] = this.placeBeside(tile, link);
        k.assign(reader, this.create(x, y, int.sub(LINKS - 1, link), tile));
      });
      const at = int.load(listEnd);
      int.store(at, 0, reader);
      int.store(listEnd, 0, int.select(is(int.load(reader, 4 * STAMP), 'eq', stamp), at, int.add(at, 4)));
      int.store(reader, 4 * STAMP, stamp);
      k.assign(corners, int.and(corners, int.sub(corners, 1)));
      k.exitIf(is(corners, 'eq', 0));
    });
  }

  /** Frees a tile that is empty in every buffer. */
  remove(tile: Scalar): void {
    const { k } = this;
    const { int } = k;
    this.add(STORE_HEADER.count, -1);
    this.add(STORE_HEADER.edgeCount, int.select(is(int.load(tile, 4 * FLAGS), 'anyOf', AT_EDGE), -1, 0));
    const neighbours = Array.from({ length: LINKS }, (_, link) => int.load(tile, 4 * link));
    for (const [link, neighbour] of neighbours.entries()) {
      if (link === SELF) continue;
      int.store(neighbour, 4 * opposite(link), 0);
      int.store(neighbour, 4 * FLAGS, int.or(int.load(neighbour, 4 * FLAGS), 1 << opposite(link)));
    }
    // Tile 0 has stood in for absent neighbours.
    for (const cleared of [0, tile]) int.store(cleared, 4 * FLAGS, 0);

    const pointer = k.variable(this.bucketOfTile(tile));
    k.loop(() => {
      const next = int.load(pointer);
      k.exitIf(is(next, 'eq', tile));
      k.assign(pointer, int.add(next, 4 * CHAIN));
    });
    int.store(pointer, 0, int.load(tile, 4 * CHAIN));
    int.store(tile, 4 * CHAIN, this.read(STORE_HEADER.free));
    this.write(STORE_HEADER.free, tile);
  }

  hashIn(tile: Scalar): void {
    const { int } = this.k;
    const bucket = this.bucketOfTile(tile);
    int.store(tile, 4 * CHAIN, int.load(bucket));
    int.store(bucket, 0, tile);
  }

  /** The six neighbours form a ring in which each is linked to the next, which spares most look-ups. */
  private linkIn(tile: Scalar, firstLink: Int, first: Scalar): void {
    const { k } = this;
    const { int } = k;
    const [link, neighbour] = [k.variable(firstLink), k.variable(first)];
    k.loop(() => {
      const next = this.digit(CLOCKWISE, link);
      int.store(this.slot(tile, link), 0, neighbour);
      k.if(
        is(neighbour, 'eq', 0),
        () => {
          this.toggleAbsent(tile, link);
          k.exitIf(is(next, 'eq', firstLink));
          k.assign(neighbour, this.find(...this.placeBeside(tile, next)));
        },
        () => {
          const back = int.sub(LINKS - 1, link);
          int.store(this.slot(neighbour, back), 0, tile);
          this.toggleAbsent(neighbour, back);
          k.assign(neighbour, int.load(this.slot(neighbour, this.digit(CLOCKWISE, next))));
        },
      );
      k.assign(link, next);
      k.exitIf(is(link, 'eq', firstLink));
    });
  }

  private toggleAbsent(tile: Scalar, link: Scalar): void {
    const { int } = this.k;
    int.store(tile, 4 * FLAGS, int.xor(int.load(tile, 4 * FLAGS), int.shl(1, link)));
  }

  private placeBeside(tile: Scalar, link: Scalar): [Scalar, Scalar] {
    const { int } = this.k;
    const moved = (word: number, table: number): Scalar =>
      int.add(int.sub(int.load(tile, 4 * word), 1), this.digit(table, link));
    return [moved(TILE_X, LINK_X), moved(TILE_Y, LINK_Y)];
  }

  private digit(table: number, link: Scalar): Scalar {
    const { int } = this.k;
    return int.and(int.shr(table, int.shl(link, 2)), 15);
  }

  private slot(base: Scalar, word: Scalar): Scalar {
    return this.k.int.add(base, this.k.int.shl(word, 2));
  }

  private bucketOfTile(tile: Scalar): Scalar {
    const { int } = this.k;
    return this.bucketOf(int.load(tile, 4 * TILE_X), int.load(tile, 4 * TILE_Y));
  }

  /** The same as in `TileStore.find`. */
  private bucketOf(x: Scalar, y: Scalar): Scalar {
    const { int } = this.k;
    const hash = int.add(int.mul(int.sar(x, 2), HASH_X), int.mul(int.sar(y, 2), HASH_Y));
    const inSquare = int.or(int.and(x, 3), int.shl(int.and(y, 3), 2));
    return this.slot(
      this.read(STORE_HEADER.buckets),
      int.xor(int.shr(hash, this.read(STORE_HEADER.hashShift)), inSquare),
    );
  }

  private write(word: number, value: Int): void {
    this.k.int.store(this.header, 4 * word, value);
  }

  private add(word: number, amount: Int): void {
    this.write(word, this.k.int.add(this.read(word), amount));
  }
}
