// Fills the ghosts cell by cell, from what the grid shows beyond its edges.
import { cellSeenAt } from '../../topology/edges.js';
import type { Band } from './band.js';
import type { Slab } from './slabs.js';

function bitSeenAt(band: Band, plane: number, u: number, v: number): number {
  const seen = cellSeenAt(band.job.grid, u, v);
  if (!seen) return 0;
  const slab = band.slabOf(seen[1]);
  const { layout } = band.plan;
  return layout.bitAt(slab.memory, band.placeOf(slab, seen[1]) + plane * layout.planeStride, seen[0]);
}

export function sealRow(band: Band, slab: Slab, row: number): void {
  const { layout, seenPlanes } = band.plan;
  for (let plane = 0, at = band.placeOf(slab, row); plane < seenPlanes; plane++, at += layout.planeStride)
    layout.seal(slab.memory, at, bitSeenAt(band, plane, -1, row), bitSeenAt(band, plane, layout.width, row));
}

/** For a grid with seams that lies in several arenas, where no kernel can see both sides. */
export function fillBorders(band: Band): void {
  const { layout, seenPlanes } = band.plan;
  for (const slab of band.slabs) {
    for (let row = slab.top; row < slab.top + slab.rows; row++) sealRow(band, slab, row);
  }
  for (const [inside, row] of [
    [0, -1],
    [band.rows - 1, band.rows],
  ]) {
    const slab = band.slabOf(inside);
    for (let plane = 0, at = band.placeOf(slab, row); plane < seenPlanes; plane++, at += layout.planeStride)
      for (let x = 0; x < layout.width; x++) layout.setBit(slab.memory, at, x, bitSeenAt(band, plane, x, row));
    sealRow(band, slab, row);
  }
}
