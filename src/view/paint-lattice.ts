import type { Raster } from './draw.js';
import { centreOf, halfWidthAt, placeOf, type Tiling } from './lattice.js';

export interface Lines {
  /** The value of a line's pixels. They are those of a sample that have another to their right or below. */
  readonly value: number;
  /** Whether lines also go around the empty samples outside the raster. */
  readonly everywhere: boolean;
}

/** Pixels are tested a little off their centres, so that none lies exactly on an edge, where rounding would decide. */
const [TEST_X, TEST_Y] = [0.5 - 2 ** -10, 0.5 + 2 ** -16];

/** A raster's value for each pixel of a picture, and 0 outside it. Where samples share a pixel, one that is not empty shows. */
export function paintLattice(raster: Raster, tiling: Tiling, width: number, height: number, lines?: Lines): Uint8Array {
  const { values } = raster;
  const { across, down } = tiling;
  const pixels = new Uint8Array(width * height);
  const beyond = lines?.everywhere ? Infinity : 0;

  /** Paints where a row of samples crosses the height `y`. */
  const cross = (row: number, y: number, start: number): void => {
    const [even, odd] = [0, 1].map((column) => halfWidthAt(tiling, column, row, y));
    if (even + odd === 0) return;
    const [evenBelow, oddBelow] = [0, 1].map((column) => halfWidthAt(tiling, column, row, y + 1));
    const x = centreOf(tiling, 0, row)[0] - TEST_X;
    const first = Math.max(Math.floor(-x / across) - 1, -beyond) | 0;
    const last = Math.min(Math.ceil((width - x) / across), raster.width - 1 + beyond) | 0;
    const columns = row >= 0 && row < raster.height ? raster.width : 0;
    for (let column = first; column <= last; column++) {
      const value = column >= 0 && column < columns ? values[row * columns + column] : 0;
      if (value === 0 && !lines) continue;
      const centre = x + column * across;
      const half = column & 1 ? odd : even;
      const left = Math.ceil(centre - half);
      const right = Math.ceil(centre + half);
      let from = left;
      let to = across < 1 ? left + 1 : right;
      if (lines) {
        const below = column & 1 ? oddBelow : evenBelow;
        from = Math.min(right, Math.max(left, Math.ceil(centre - below)));
        to = Math.max(from, Math.min(right - 1, Math.ceil(centre + below)));
        for (let at = Math.max(left, 0); at < from && at < width; at++) pixels[start + at] = lines.value;
        for (let at = Math.max(to, 0); at < right && at < width; at++) pixels[start + at] = lines.value;
      }
      if (value !== 0) for (let at = Math.max(from, 0); at < to && at < width; at++) pixels[start + at] = value;
    }
  };

  for (let line = 0; line < height; line++) {
    const y = line + TEST_Y;
    const [top, bottom] = [y - 1 / 2, y + 1 / 2].map((edge) => placeOf(tiling, 0, edge)[1]);
    const last = Math.min(Math.ceil(bottom), raster.height - 1 + beyond);
    for (let row = Math.max(Math.floor(top), -beyond); row <= last; row++) {
      // A row that is thinner than a pixel might miss every pixel's centre, so it goes to the line of its own centre.
      if (down >= 1) cross(row, y, line * width);
      else if (row >= top && row < bottom) cross(row, centreOf(tiling, 0, row)[1], line * width);
    }
  }
  return pixels;
}
