// The body of a checkpoint that ranks with moving borders write: an RLE file for each set of cells. Each rank encodes its
// own rows, in pieces that end where the next begins. The notes list them, so that each rank can read just its rows again.
import { type Box, intersectBoxes, minBig, uniteBoxes } from '../base/box.js';
import { planesFor } from '../base/planes.js';
import { tableToCarry } from '../formats/carried-rule.js';
import { planRuns } from '../formats/cells/runs.js';
import { RunDecoder } from '../formats/rle/runs.js';
import { RunEncoder } from '../formats/rle/writer.js';
import { DOLLAR, LINE_FEED } from '../formats/stream/bytes.js';
import { Input } from '../formats/stream/input.js';
import { Output } from '../formats/stream/output.js';
import type { Cells } from '../pattern/cells.js';
import { formatSpace, type Space } from '../pattern/space.js';
import { movedTree } from '../pattern/transform.js';
import { emptyCells, TreeCells } from '../pattern/tree-cells.js';
import { cellsWithin } from '../pattern/within.js';
import { cropTree } from '../quadtree/crop.js';
import { boxOf, type Quadtree, type Window } from '../quadtree/quadtree.js';
import { type Contents, digestOf, type Saved } from './file.js';
import type { Team } from './team.js';

/** A band is cut into pieces of about this many live cells, and no more than this many. */
const [PIECE_CELLS, MOST_PIECES] = [2n ** 18n, 64n];

/** Some bytes of the body. A set's head and tail have no rows. */
interface Piece {
  readonly bytes: number;
  readonly digest: string;
  readonly rows?: Box;
}

interface SetIndex {
  readonly bounds: Box | null;
  readonly population: bigint;
  readonly pieces: readonly Piece[];
}

export interface PiecesNotes {
  readonly facts: unknown;
  readonly sets: readonly SetIndex[];
}

/** Bytes, and their place in the body. */
type Placed = readonly [offset: number, bytes: Uint8Array];

const firstLineOf = (bounds: Box | null, generation: bigint): string =>
  `#CXRLE Pos=${bounds?.x ?? 0},${bounds?.y ?? 0} Gen=${generation}\n`;
const pieceOf = (bytes: Uint8Array): Piece => ({ bytes: bytes.length, digest: digestOf(bytes) });
/** Where each of some lengths begins when they are laid end to end, and where the last one ends. */
function offsetsOf(lengths: readonly number[], start: number): number[] {
  const offsets = [start];
  for (const length of lengths) offsets.push(offsets[offsets.length - 1] + length);
  return offsets;
}

const lengthOf = (pieces: readonly Piece[]): number => pieces.reduce((sum, { bytes }) => sum + bytes, 0);

class PieceEncoder extends RunEncoder {
  /** The next piece begins at the start of row `y`. */
  endAt(y: number): void {
    this.endRun();
    this.token(y - this.y, 0, DOLLAR);
    this.output.byte(LINE_FEED);
    this.output.flush();
  }
}

function encodeRows({ rule }: Space, cells: Cells, rows: Box, occupied: Box | null): Buffer {
  const chunks: Buffer[] = [];
  const encoder = new PieceEncoder(new Output((bytes) => chunks.push(Buffer.from(bytes))), rule.states > 2);
  const part = intersectBoxes(rows, occupied);
  const own = part && new TreeCells(cropTree(cells.tree(part), part));
  if (own?.bounds())
    planRuns(own, rows, 'a checkpoint', Infinity)((x, y, length, state) => encoder.add(x, y, length, state));
  encoder.endAt(Number(rows.height));
  return Buffer.concat(chunks);
}

/** A band's rows within the set's bounds, cut where it has cells. */
function cutRows(rows: Box, occupied: Box | null, population: bigint): Box[] {
  if (!occupied) return [rows];
  const count = minBig(minBig(population / PIECE_CELLS + 1n, MOST_PIECES), occupied.height);
  const cuts = Array.from({ length: Number(count) }, (_, index) =>
    index === 0 ? rows.y : occupied.y + (occupied.height * BigInt(index)) / count,
  );
  return cuts.map((y, index) => ({ ...rows, y, height: (cuts[index + 1] ?? rows.y + rows.height) - y }));
}

/** Gives the whole set's index on rank 0, and what this rank has to write, from `start` on. */
function encodeSet(
  space: Space,
  generation: bigint,
  whole: Cells,
  band: Box | null,
  team: Team,
  start: number,
  isLast: boolean,
): { index: SetIndex; placed: Placed[]; end: number } {
  // Only the copies of a small grid's finder have cells beyond the band.
  const cells = cellsWithin(whole, band);
  const occupied = cells.bounds();
  const own = cells.population();
  const [population] = team.sum([Number(own)]);
  const bounds = team.share(team.gather(occupied).reduce(uniteBoxes, null));
  const rows = intersectBoxes(bounds, band);
  const boxes = rows ? cutRows(rows, occupied, own) : [];
  const texts = boxes.map((box) => encodeRows(space, cells, box, occupied));
  const lists = team.gather(texts.map((text, index): Piece => ({ ...pieceOf(text), rows: boxes[index] })));

  const { width = 0, height = 0 } = bounds ?? {};
  const head = Buffer.from(
    `${firstLineOf(bounds, generation)}x = ${width}, y = ${height}, rule = ${formatSpace(space)}\n`,
  );
  const tail = Buffer.from(`!\n${tableToCarry(space)}${isLast ? '# ' : ''}`);
  const offsets = team.share(offsetsOf(lists.map(lengthOf), start + head.length));
  const ownOffsets = offsetsOf(
    texts.map((text) => text.length),
    offsets[team.rank],
  );
  const placed = texts.map((text, index): Placed => [ownOffsets[index], text]);
  if (team.rank === 0) placed.push([start, head], [offsets[team.size], tail]);
  const pieces = [pieceOf(head), ...lists.flat(), pieceOf(tail)];
  return { index: { bounds, population: BigInt(population), pieces }, placed, end: offsets[team.size] + tail.length };
}

export function piecesContents(
  space: Space,
  sets: readonly { readonly generation: bigint; readonly cells: Cells }[],
  facts: unknown,
  band: Box | null,
  team: Team,
): Contents {
  let bytes = 0;
  const encoded = sets.map(({ generation, cells }, index) => {
    // The notes follow the last set, as a comment.
    const set = encodeSet(space, generation, cells, band, team, bytes, index === sets.length - 1);
    bytes = set.end;
    return set;
  });
  return {
    kind: 'rle',
    firstLine: firstLineOf(encoded[0].index.bounds, sets[0].generation),
    generations: sets.map(({ generation }) => generation),
    notes: { facts, sets: encoded.map(({ index }) => index) } satisfies PiecesNotes,
    writeBody(writeAt): { bytes: number; digest: string } {
      for (const [offset, text] of encoded.flatMap(({ placed }) => placed)) writeAt(offset, text);
      // The notes have a digest of each piece.
      return { bytes, digest: digestOf(String(bytes)) };
    },
  };
}

/** Cells that stay in their pieces until some rows are asked for. */
class PieceCells implements Cells {
  readonly isSparse = true;
  readonly enclosure: Box | undefined;
  readonly expectedPopulation: number;
  private last: { readonly rows: Box; readonly cells: Cells } | undefined;

  constructor(
    readonly planes: number,
    private readonly index: SetIndex,
    private readonly read: (piece: Piece) => Uint8Array,
  ) {
    this.enclosure = index.bounds ?? undefined;
    this.expectedPopulation = Number(index.population);
  }

  population = (): bigint => this.index.population;
  bounds = (): Box | null => this.index.bounds;
  readRows = (window: Window, into: Int32Array): void => this.around(boxOf(window)).readRows(window, into);
  tree = (region?: Box): Quadtree => this.around(region ?? this.index.bounds).tree();

  private around(region: Box | null): Cells {
    const pieces = this.index.pieces.filter(({ rows }) => rows && intersectBoxes(rows, region));
    const rows = pieces.map((piece) => piece.rows ?? null).reduce(uniteBoxes, null);
    if (!rows) return emptyCells(this.planes);
    if (this.last && uniteBoxes(this.last.rows, rows)?.height === this.last.rows.height) return this.last.cells;
    const { read } = this;
    const chunks = (function* (): Generator<Uint8Array> {
      for (const piece of pieces) yield read(piece);
    })();
    const decoder = new RunDecoder(new Input(chunks), this.planes, {
      mcell: false,
      hasTwoStates: false,
      stateFor: (state) => state,
    });
    decoder.decode();
    this.last = { rows, cells: new TreeCells(movedTree(decoder.finish(), rows.x, rows.y)) };
    return this.last.cells;
  }
}

/** Each set of cells, still on disk. Undefined if the body is damaged, which the processes check between them. */
export function readPieces(space: Space, saved: Saved, team: Team): Cells[] | undefined {
  const { sets } = saved.notes as PiecesNotes;
  const pieces = sets.flatMap((set) => set.pieces);
  const starts = offsetsOf(
    pieces.map(({ bytes }) => bytes),
    0,
  );
  if (starts.at(-1) !== saved.bodyBytes) return undefined;
  const offsets = new Map(pieces.map((piece, index) => [piece, starts[index]]));
  const read = (piece: Piece): Uint8Array => {
    const bytes = new Uint8Array(piece.bytes);
    saved.readBody(offsets.get(piece) as number, bytes);
    return bytes;
  };
  const isDamaged = pieces.some(
    (piece, index) => index % team.size === team.rank && digestOf(read(piece)) !== piece.digest,
  );
  if (team.sum([Number(isDamaged)])[0] > 0) return undefined;
  return sets.map((set) => {
    const cells = new PieceCells(planesFor(space.rule.states), set, read);
    return team.size > 1 ? cells : new TreeCells(cells.tree());
  });
}
