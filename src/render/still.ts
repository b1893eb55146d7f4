import { type Box, minBig, uniteBoxes } from '../base/box.js';
import type { Pattern } from '../pattern/pattern.js';
import type { Universe } from '../universe/universe.js';
import { Ages, LONGEST_TRAIL, NEWBORN } from '../view/ages.js';
import type { Rgb } from '../view/colour.js';
import { drawCells, type Raster } from '../view/draw.js';
import { liveValue, showsStates } from '../view/palette.js';
import { cellBitmap, cellSvg, coloursFor } from '../view/pictures/cell-picture.js';
import { withCounter } from '../view/pictures/counter.js';
import { layOutPicture, type PictureLayout } from '../view/pictures/layout.js';
import { encodePng } from '../view/pictures/png.js';
import { wholeGrid } from '../view/scene.js';
import { type Scheme, schemeColours, showsAges } from '../view/themes.js';
import type { PictureFormat, RenderJob } from './options.js';
import { schemeAskedFor } from './scheme.js';
import { later, runThrough } from './timeline.js';

const SIDE = 1024;
/** A zoomed-out picture with less of its pixels occupied than this would look empty. */
const SPECK_SHARE = 1 / 500;

interface Still {
  readonly layout: PictureLayout;
  readonly raster: Raster;
  readonly colours: Rgb[];
  /** The value that has the foreground's colour. */
  readonly ink: number;
}

function isSpecks({ zoom, values }: Raster): boolean {
  let occupied = 0;
  for (let index = 0; index < values.length; index++) if (values[index] !== 0) occupied++;
  return zoom > 0 && occupied < SPECK_SHARE * values.length;
}

function drawn(universe: Universe, box: Box | null, request: RenderJob): Pick<Still, 'layout' | 'raster'> {
  const { cellSize, grid } = request;
  const fixedBox = request.region ?? wholeGrid(universe);
  const space = request.squareCells ? undefined : universe.data.space;
  const draw = (coarse: boolean): Pick<Still, 'layout' | 'raster'> => {
    const layout = layOutPicture(fixedBox ?? box, { cellSize, grid, margin: !fixedBox, side: SIDE, coarse, space });
    return { layout, raster: drawCells(universe, layout.viewport) };
  };
  const fine = draw(false);
  return cellSize === undefined && isSpecks(fine.raster) ? draw(true) : fine;
}

function ofStates(universe: Universe, scheme: Scheme, request: RenderJob): Still {
  const { rule } = universe.data.space;
  const { layout, raster } = drawn(universe, universe.bounds, request);
  const { zoom } = raster;
  const colours = showsStates(rule, zoom) ? schemeColours(rule, scheme, zoom) : coloursFor(raster, rule, scheme);
  return { layout, raster, colours, ink: liveValue(rule, zoom) };
}

/** The last generations are run twice: to find the room that their trail needs, and to draw them. */
async function ofAges(first: Pattern, span: bigint, scheme: Scheme, request: RenderJob): Promise<Still> {
  const trail = minBig(span, BigInt(LONGEST_TRAIL));
  const start = await later(first, span - trail, request, (universe) => universe.snapshot());
  let [box, picture]: [Box | null, Pick<Still, 'layout' | 'raster'>?] = [null];
  for await (const universe of runThrough(start, trail, 1n, request)) {
    box = uniteBoxes(box, universe.bounds);
    if (universe.generation === start.generation + trail) picture = drawn(universe, box, request);
  }
  const { layout, raster } = picture as Still;
  const ages = new Ages();
  for await (const universe of runThrough(start, trail, 1n, request))
    ages.add(drawCells(universe, layout.viewport, raster), layout.viewport, universe.generation);
  return { layout, raster, colours: schemeColours(first.data.space.rule, scheme, raster.zoom), ink: NEWBORN };
}

export async function renderStill(first: Pattern, format: PictureFormat, request: RenderJob): Promise<Uint8Array> {
  const span = request.skip + (request.generations ?? 0n);
  const { rule } = first.data.space;
  const scheme = schemeAskedFor(request, rule);
  const { layout, raster, colours, ink } = await (showsAges(rule, scheme)
    ? ofAges(first, span, scheme, request)
    : later(first, span, request, (universe) => ofStates(universe, scheme, request)));
  if (format === 'svg') return Buffer.from(cellSvg(raster, layout, colours, first));
  const bitmap = cellBitmap(raster, layout, colours);
  return encodePng(request.showGeneration ? withCounter(bitmap, ink, first.generation + span) : bitmap);
}
