// What the camera looks at.
import { type Box, Pattern } from '../../../index.js';
import { withoutMarks } from '../../../pattern/marks.js';
import { gridBox } from '../../../topology/grid.js';
import type { Simulation } from '../../../universe/simulation.js';
import { following, showsAll, type View } from '../../camera.js';

type Source = Pattern | Simulation;

/** More cells than this are no lone ship, and are not worth copying for each frame. */
const LARGEST_SHIP = 20_000n;

/** All of a finite grid, unless the pattern would be lost in it. */
function wholeGrid(source: Source, bounds: Box | null): Box | undefined {
  const { grid } = source.data.space;
  if (grid.width === 0 || grid.height === 0) return undefined;
  const reach = bounds ? 256n + 2n * (bounds.width + bounds.height) : 1024n;
  return grid.width <= reach && grid.height <= reach ? gridBox(grid) : undefined;
}

export const subjectOf = (source: Source): Box | null => wholeGrid(source, source.bounds) ?? source.bounds;

/** A ship that crosses a seam is at both ends of the grid. This is the larger part. */
function onOneSide(cells: Pattern, start: 'x' | 'y', length: 'width' | 'height'): Pattern {
  const { bounds, grid } = cells;
  if (!bounds || grid[length] === 0 || bounds[length] < grid[length] - grid[length] / 8) return cells;
  const third = bounds[length] / 3n;
  const part = (from: bigint): Pattern => cells.crop({ ...bounds, [start]: bounds[start] + from, [length]: third });
  const [first, last] = [part(0n), part(bounds[length] - third)];
  if (first.population + last.population < cells.population) return cells;
  return first.population > last.population ? first : last;
}

/** The live cells, without the trail that History leaves. */
function liveBox(source: Simulation): Box | null {
  const { data } = source;
  const live = withoutMarks(data);
  if (data.space.grid.kind === 'infinite' || live.cells.population() > LARGEST_SHIP) return live.cells.bounds();
  const cells = new Pattern(live === data ? source.snapshot().data : live);
  return onOneSide(onOneSide(cells, 'x', 'width'), 'y', 'height').bounds;
}

/** A small grid stands still for as long as all of it can be seen. */
export function followingCells(view: View, source: Simulation, keepsZoom: boolean): View {
  const grid = wholeGrid(source, source.bounds);
  if (grid && (!keepsZoom || showsAll(view, grid))) return following(view, grid, keepsZoom);
  return following(view, liveBox(source), keepsZoom);
}
