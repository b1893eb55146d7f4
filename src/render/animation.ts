import { type Box, maxBig, minBig, uniteBoxes } from '../base/box.js';
import { shortCount } from '../base/counts.js';
import { LifeError } from '../base/errors.js';
import type { Motion } from '../objects/track.js';
import type { Pattern } from '../pattern/pattern.js';
import type { RuleTraits } from '../rule/family.js';
import { keepsLattice } from '../rule/family.js';
import type { Universe } from '../universe/universe.js';
import { Ages, LONGEST_TRAIL, NEWBORN } from '../view/ages.js';
import { drawCells } from '../view/draw.js';
import { liveValue } from '../view/palette.js';
import type { Bitmap } from '../view/pictures/bitmap.js';
import { cellBitmap } from '../view/pictures/cell-picture.js';
import { withCounter } from '../view/pictures/counter.js';
import { encodeGif } from '../view/pictures/gif.js';
import { layOutPicture, type PictureLayout, pixelsOf } from '../view/pictures/layout.js';
import { wholeGrid } from '../view/scene.js';
import { schemeColours, showsAges } from '../view/themes.js';
import { findGunLoop } from './gun.js';
import type { RenderJob } from './options.js';
import { schemeAskedFor } from './scheme.js';
import { activeSpan, findLoop, runThrough } from './timeline.js';

const SIDE = 560;
const USUAL_SPAN = 300n;
const USUAL_FRAMES = 300n;
const MOST_FRAMES = 10_000n;
const MOST_PIXELS = 2 ** 31;

/** A short loop plays slowly enough to follow. */
const usualFps = (frames: bigint): number => (frames <= 4n ? 4 : frames <= 16n ? 10 : 20);

/** How far the camera has moved with a spaceship. It keeps to moves that leave the grid looking the same. */
function drift(rule: RuleTraits, loop: Motion | undefined, elapsed: bigint): [dx: bigint, dy: bigint] {
  const [dx, dy] = loop ? [loop.dx, loop.dy].map((way) => (BigInt(way) * elapsed) / BigInt(loop.period)) : [0n, 0n];
  return [keepsLattice(rule, { dx, dy }) ? dx : dx - 1n, dy];
}

function checkLength(frames: bigint, layout?: PictureLayout): void {
  const pixels = layout ? pixelsOf(layout) : 0;
  if (frames <= MOST_FRAMES && Number(frames) * pixels <= MOST_PIXELS) return;
  const limit = 'the most is 10,000 frames, and 2 gigapixels in all';
  throw new LifeError(
    'limit',
    `a GIF of ${shortCount(frames, 9)} frames is too large (${limit}); show fewer generations`,
  );
}

export async function renderAnimation(first: Pattern, request: RenderJob): Promise<Uint8Array> {
  const givenBox = request.region ?? wholeGrid(first);
  const { generations, cellSize, grid } = request;
  const whole = generations === undefined || !givenBox ? await findLoop(first, !givenBox, request) : undefined;
  const gun = generations === undefined && !whole ? await findGunLoop(first, givenBox, request) : undefined;
  const loop = gun ? { period: Number(gun.period), dx: 0, dy: 0 } : whole;
  const period = loop && BigInt(loop.period);
  const [start, fixedBox] = gun ? [gun.start, gun.box] : [first, givenBox];
  const span = maxBig(generations ?? period ?? (await activeSpan(start, USUAL_SPAN, request)), 1n);
  const stride = request.every ?? (span === period ? 1n : (span + USUAL_FRAMES - 1n) / USUAL_FRAMES);
  const frames = (span + stride - 1n) / stride;
  checkLength(frames);

  const { rule } = start.data.space;
  const scheme = schemeAskedFor(request, rule);
  const ages = showsAges(rule, scheme) ? new Ages() : undefined;
  // A loop goes round unseen until its first frame has the trail that its last one leaves.
  const trail = ages && period && span % period === 0n && span % stride === 0n ? BigInt(LONGEST_TRAIL) * stride : 0n;
  const lead = ((trail + span - 1n) / span) * span;
  const cameraAt = (universe: Universe): [bigint, bigint] => drift(rule, loop, universe.generation - start.generation);
  let box: Box | null = fixedBox ?? null;
  for await (const universe of fixedBox ? [] : runThrough(start, (frames - 1n) * stride, stride, request)) {
    const [{ bounds }, [dx, dy]] = [universe, cameraAt(universe)];
    box = uniteBoxes(box, bounds && { ...bounds, x: bounds.x - dx, y: bounds.y - dy });
  }
  // The whole trail of a ship that takes long strides would leave no room for the ship.
  const [behindX, behindY] = drift(rule, loop, minBig(trail, BigInt(LONGEST_TRAIL)));
  if (box && !fixedBox) box = uniteBoxes(box, { ...box, x: box.x - behindX, y: box.y - behindY });
  const space = request.squareCells ? undefined : start.data.space;
  const layout = layOutPicture(box, { cellSize, grid, margin: !fixedBox, side: SIDE, space });
  checkLength(frames, layout);

  async function* bitmaps(): AsyncGenerator<Bitmap> {
    const { viewport } = layout;
    const colours = schemeColours(rule, scheme, viewport.zoom);
    const ink = ages ? NEWBORN : liveValue(rule, viewport.zoom);
    const last = start.generation + (frames - 1n) * stride;
    for await (const universe of runThrough(start, lead + (frames - 1n) * stride, stride, request)) {
      const [dx, dy] = cameraAt(universe);
      const seen = { ...viewport, x: viewport.x + dx, y: viewport.y + dy };
      const raster = drawCells(universe, seen);
      ages?.add(raster, seen, universe.generation);
      const generation = universe.generation - lead;
      if (generation < start.generation) continue;
      const bitmap = cellBitmap(raster, layout, colours);
      yield request.showGeneration ? withCounter(bitmap, ink, generation, last) : bitmap;
    }
  }
  return encodeGif(bitmaps(), request.fps ?? usualFps(frames));
}
