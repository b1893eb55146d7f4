// The body of a busy finite grid's checkpoint: one binary PBM for each bit plane of each set of cells.
import { wordsFor } from '../base/bits.js';
import { type Box, intersectBoxes } from '../base/box.js';
import { planesFor } from '../base/planes.js';
import { PbmCells, type ReadRaster } from '../formats/pbm/cells.js';
import { formatPbmHeader, pbmRowBytes } from '../formats/pbm/header.js';
import type { Cells } from '../pattern/cells.js';
import type { Space } from '../pattern/space.js';
import { treeFromRows } from '../pattern/tree-cells.js';
import { boxOf, type Quadtree, type Window } from '../quadtree/quadtree.js';
import { type Contents, digestOf, type Saved } from './file.js';
import { CellSum, writeRasters } from './rows.js';
import { ALONE, ownWindow, type Team } from './team.js';

const rasterBytes = ({ grid }: Space): number => grid.height * pbmRowBytes(grid.width);

/** Every picture gets the first one's header, so that each one's place follows from its number. */
export function picturesBody(
  space: Space,
  generation: bigint,
  sets: readonly Cells[],
  team: Team,
): Contents['writeBody'] {
  return (writeAt) => {
    const [whole, own] = [ownWindow(space.grid, ALONE), ownWindow(space.grid, team)];
    const header = formatPbmHeader({ space, generation, comments: [] }, whole);
    const pictureBytes = header.length + rasterBytes(space);
    const skipped = header.length + Number(own.y - whole.y) * pbmRowBytes(own.width);
    const planes = planesFor(space.rule.states);
    const sum = new CellSum();
    for (const [index, cells] of sets.entries()) {
      const starts = Array.from({ length: planes }, (_, plane) => (index * planes + plane) * pictureBytes);
      if (team.rank === 0) for (const start of starts) writeAt(start, header);
      const offsets = starts.map((start) => start + skipped);
      writeRasters(cells, own, offsets, writeAt, (words, at, row) =>
        sum.addRow(words, at, own, row, index * planes, planes),
      );
    }
    return { bytes: sets.length * planes * pictureBytes, digest: digestOf(digestOf(header) + sum.total(team)) };
  };
}

/** Each set of cells, still on disk. Undefined if the body is damaged. */
export function readPictures(space: Space, saved: Saved, team: Team): Cells[] | undefined {
  const planes = planesFor(space.rule.states);
  const pictureBytes = saved.bodyBytes / (saved.generations.length * planes);
  const headerBytes = pictureBytes - rasterBytes(space);
  if (!Number.isInteger(pictureBytes) || headerBytes < 0 || headerBytes > 2 ** 20) return undefined;
  const [header, ...others] = Array.from({ length: saved.generations.length * planes }, (_, picture) => {
    const bytes = Buffer.alloc(headerBytes);
    saved.readBody(picture * pictureBytes, bytes);
    return bytes;
  });
  if (others.some((other) => !other.equals(header))) return undefined;
  const whole = ownWindow(space.grid, ALONE);
  const sum = new CellSum();
  const sets = saved.generations.map((_, index) => {
    const rasters = Array.from({ length: planes }, (_, plane): ReadRaster => {
      const start = (index * planes + plane) * pictureBytes + headerBytes;
      return (offset, into) => saved.readBody(start + offset, into);
    });
    const cells = planes === 1 ? new PbmCells(1, whole, rasters[0]) : new PlaneCells(whole, rasters);
    sum.add(cells, ownWindow(space.grid, team), index * planes);
    return cells;
  });
  return digestOf(digestOf(header) + sum.total(team)) === saved.bodyDigest ? sets : undefined;
}

/** Cells whose planes are in separate rasters. */
class PlaneCells implements Cells {
  readonly planes: number;
  readonly enclosure: Box;
  private readonly pictures: readonly Cells[];
  /** Black wherever any plane is. */
  private readonly overlay: Cells;

  constructor(area: Window, rasters: readonly ReadRaster[]) {
    this.planes = rasters.length;
    this.enclosure = boxOf(area);
    this.pictures = rasters.map((read) => new PbmCells(1, area, read));
    this.overlay = new PbmCells(1, area, (offset, into) => {
      const bytes = new Uint8Array(into.length);
      into.fill(0);
      for (const read of rasters) {
        read(offset, bytes);
        for (let at = 0; at < bytes.length; at++) into[at] |= bytes[at];
      }
    });
  }

  population(): bigint {
    return this.overlay.population();
  }

  bounds(): Box | null {
    return this.overlay.bounds();
  }

  readRows(window: Window, into: Int32Array): void {
    const span = wordsFor(window.width);
    const rows = new Int32Array(window.height * span);
    for (const [plane, picture] of this.pictures.entries()) {
      picture.readRows(window, rows);
      for (let row = 0; row < window.height; row++)
        into.set(rows.subarray(row * span, (row + 1) * span), (row * this.planes + plane) * span);
    }
  }

  tree(region?: Box): Quadtree {
    return treeFromRows(this, region ? intersectBoxes(region, this.enclosure) : this.bounds());
  }
}
