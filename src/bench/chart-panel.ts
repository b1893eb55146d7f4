import { writeAtomically } from '../platform/node/files/io.js';
import { encodeChart, pictureFormatOf } from '../render/render.js';
import type { Point } from '../view/lattice.js';
import { type Chart, type Curve, HUES, type Label } from '../view/pictures/chart.js';

export const WIDTH = 1200;
export const STEP_HEIGHT = 28;
const [LINE, DOT, DASH] = [2, 9, 7];
const LONGEST_NAME = 30;
const MOST_TICKS = 11;

export interface ChartAxis {
  readonly ticks: readonly number[];
  /** A value's pixel. */
  at(value: number): number;
}

/** From one power of `base` to another, around the values. */
export function logAxis(values: readonly number[], base: number, from: number, to: number): ChartAxis {
  const log = (value: number): number => Math.log2(value) / Math.log2(base);
  const low = Math.floor(log(Math.min(...values)));
  const span = Math.max(1, Math.ceil(log(Math.max(...values))) - low);
  const ticks = Array.from({ length: span + 1 }, (_, index) => base ** (low + index));
  return { ticks, at: (value) => from + ((to - from) * (log(value) - low)) / span };
}

export const tickText = (value: number): string =>
  value >= 1e5 ? value.toExponential(0).replace('+', '') : String(Number(value.toPrecision(4)));

/** A step's speed. */
export interface Speed {
  readonly name: string;
  readonly value: number;
  readonly hue: number;
}

/** Collects a chart's parts. */
export class ChartPanel {
  private readonly rules: [Point, Point][] = [];
  private readonly labels: Label[] = [];
  protected readonly curves: Curve[] = [];

  chart(height: number): Chart {
    const { rules, labels, curves } = this;
    return { width: WIDTH, height, rules, labels, curves, hues: HUES };
  }

  /** A line for each name. It gives the height at which it ends. */
  speeds(speeds: readonly Speed[], unit: string, top: number): number {
    const names = [...new Set(speeds.map(({ name }) => name))];
    const [left, right, bottom] = [380, WIDTH - 50, top + STEP_HEIGHT * names.length];
    const x = logAxis(
      speeds.map(({ value }) => value),
      10,
      left,
      right,
    );
    const yOf = (name: string): number => top + STEP_HEIGHT * (names.indexOf(name) + 1 / 2);
    this.columns(x, top, bottom, unit);
    for (const name of names) this.row(name.slice(0, LONGEST_NAME), yOf(name), left, right);
    for (const { name, value, hue } of speeds) this.dot([x.at(value), yOf(name)], hue);
    return bottom + 50;
  }

  label(text: string, x: number, y: number, anchor: Label['anchor']): void {
    this.labels.push({ text, at: [Math.round(x), Math.round(y)], anchor });
  }

  dot(point: Point, hue: number): void {
    this.curves.push({ points: [point], thickness: DOT, hue });
  }

  line([x0, y0]: Point, [x1, y1]: Point, hue: number, isDashed: boolean): void {
    const parts = isDashed ? Math.round(Math.hypot(x1 - x0, y1 - y0) / DASH) | 1 : 1;
    const after = (part: number): Point => [x0 + ((x1 - x0) * part) / parts, y0 + ((y1 - y0) * part) / parts];
    for (let part = 0; part < parts; part += 2)
      this.curves.push({ points: [after(part), after(part + 1)], thickness: LINE, hue });
  }

  row(text: string, y: number, left: number, right: number): void {
    this.rules.push([
      [left, y],
      [right, y],
    ]);
    this.label(text, left - 14, y, 'end');
  }

  columns({ ticks, at }: ChartAxis, top: number, bottom: number, title: string): void {
    const places = ticks.map((tick) => Math.round(at(tick)));
    const every = Math.ceil(ticks.length / MOST_TICKS);
    for (const [index, x] of places.entries()) {
      if (index % every !== 0) continue;
      this.rules.push([
        [x, top],
        [x, bottom],
      ]);
      this.label(tickText(ticks[index]), x, bottom + 20, 'middle');
    }
    this.label(title, (places[0] + places[places.length - 1]) / 2, bottom + 46, 'middle');
  }
}

export async function saveChart(path: string, chart: Chart): Promise<void> {
  const caption = { name: 'life bench', comments: [] };
  writeAtomically(path, [await encodeChart(chart, pictureFormatOf(path), { background: 'white' }, caption)]);
}
