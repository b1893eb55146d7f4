import { extname } from 'node:path';
import { shortCount } from '../base/counts.js';
import { LifeError } from '../base/errors.js';
import { quote } from '../base/quote.js';
import { describe } from '../pattern/arguments.js';
import { Pattern } from '../pattern/pattern.js';
import { checkWritable, writeAtomically } from '../platform/node/files/io.js';
import { Universe } from '../universe/universe.js';
import type { Colours } from '../view/palette.js';
import { type Chart, type ChartValue, chartOf } from '../view/pictures/chart.js';
import { chartBitmap, chartSvg } from '../view/pictures/chart-picture.js';
import { encodeGif } from '../view/pictures/gif.js';
import { encodePng } from '../view/pictures/png.js';
import type { Caption } from '../view/pictures/svg.js';
import { renderAnimation } from './animation.js';
import { isPictureFormat, type PictureFormat, type PictureOptions, type RenderJob, toRequest } from './options.js';
import { schemeAskedFor } from './scheme.js';
import { renderStill } from './still.js';
import { activeSpan, later, runThrough } from './timeline.js';

const USUAL_PLOT_SPAN = 2000n;
const USUAL_POINTS = 2000n;
const MOST_POINTS = 1_000_000n;

async function renderPlot(start: Pattern, format: PictureFormat, request: RenderJob): Promise<Uint8Array> {
  const span = request.generations ?? (await activeSpan(start, USUAL_PLOT_SPAN, request));
  const stride = request.every ?? 1n + (span - 1n) / USUAL_POINTS;
  if (span / stride > MOST_POINTS) {
    throw new LifeError(
      'limit',
      `a plot of ${shortCount(span / stride, 9)} points is too large; the most is 1,000,000`,
    );
  }
  const readings: ChartValue[] = [];
  for await (const { generation, population } of runThrough(start, span, stride, request)) {
    readings.push({ generation, population });
  }
  return encodeChart(chartOf(readings), format, schemeAskedFor(request), start);
}

/** @internal */
export async function encodeChart(
  chart: Chart,
  format: PictureFormat,
  colours: Colours,
  caption: Caption,
): Promise<Uint8Array> {
  if (format === 'svg') return Buffer.from(chartSvg(chart, colours, caption));
  return format === 'png' ? encodePng(chartBitmap(chart, colours)) : encodeGif([chartBitmap(chart, colours)], 1);
}

/** The bytes of a picture, as `life render` draws it. A universe is left at its generation. */
export async function renderPicture(
  source: Pattern | Universe,
  format: PictureFormat = 'png',
  options: PictureOptions = {},
): Promise<Uint8Array> {
  const request = toRequest(format, options);
  if (!(source instanceof Pattern || source instanceof Universe)) {
    throw new LifeError('argument', `expected a Pattern or a Universe, not ${describe(source)}`);
  }
  const first = source instanceof Universe ? source.snapshot() : source;
  if (!request.plot && format !== 'gif') return renderStill(first, format, request);
  const start = await later(first, request.skip, request, (universe: Universe): Pattern => universe.snapshot());
  return request.plot ? renderPlot(start, format, request) : renderAnimation(start, request);
}

/** @internal */
export function pictureFormatOf(path: string): PictureFormat {
  if (typeof path !== 'string') throw new LifeError('argument', `a picture is saved to a path, not ${describe(path)}`);
  const format = extname(path).slice(1).toLowerCase();
  if (isPictureFormat(format)) return format;
  throw new LifeError('argument', `${quote(path)} does not end in .png, .svg or .gif`);
}

/** Saves a picture in the format that the extension names: `.png`, `.svg` or `.gif`. */
export async function savePicture(path: string, source: Pattern | Universe, options?: PictureOptions): Promise<void> {
  const format = pictureFormatOf(path);
  checkWritable(path);
  writeAtomically(path, [await renderPicture(source, format, options)]);
}
