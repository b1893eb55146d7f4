// The benchmark as a picture: each step's speed above, and below it speed-up and efficiency against cores.
import { LifeError } from '../base/errors.js';
import { pictureFormatOf } from '../render/render.js';
import type { Point } from '../view/lattice.js';
import { type Chart, HUES } from '../view/pictures/chart.js';
import { type ChartAxis, ChartPanel, logAxis, STEP_HEIGHT, saveChart } from './chart-panel.js';
import type { BenchmarkRow } from './measure.js';
import type { PlaneRow } from './plane.js';

const [PANEL_HEIGHT, LEGEND_COLUMNS] = [300, 6];

const sizeOf = ({ width, height }: BenchmarkRow): string => `${width}x${height}`;
const coresOf = ({ threads, ranks }: BenchmarkRow): number => threads * ranks;

class LadderPanel extends ChartPanel {
  readonly sizes: string[];

  constructor(private readonly rows: readonly BenchmarkRow[]) {
    super();
    this.sizes = [...new Set(rows.map(sizeOf))];
  }

  /** Like the panels, it gives the height at which it ends. */
  legend(top: number): number {
    const placeOf = (index: number): Point => [
      40 + 190 * (index % LEGEND_COLUMNS),
      top + STEP_HEIGHT * Math.floor(index / LEGEND_COLUMNS),
    ];
    for (const [index, size] of this.sizes.entries()) {
      const [x, y] = placeOf(index);
      this.dot([x, y], this.hueOf(size));
      this.label(size, x + 14, y, 'start');
    }
    return placeOf(this.sizes.length - 1)[1];
  }

  steps(top: number): number {
    const speeds = this.rows.map((row) => ({
      name: row.name,
      value: row.cellsPerSecond / 1e9,
      hue: this.hueOf(sizeOf(row)),
    }));
    return this.speeds(speeds, 'Gcell/s', top);
  }

  /** Draws nothing if no step has more than one core. */
  scaling(top: number): number {
    const backend = this.rows.find((row) => coresOf(row) > 1)?.backend;
    if (!backend) return top - 60;
    const rows = this.rows.filter((row) => row.backend === backend);
    const bottom = top + PANEL_HEIGHT;
    const cores = rows.map(coresOf);
    const panel = (
      title: string,
      left: number,
      y: ChartAxis,
      text: (tick: number) => string,
      figureOf: (row: BenchmarkRow) => number,
      ideal: (cores: number) => number,
    ): void => {
      const right = left + 450;
      const x = logAxis(cores, 2, left, right);
      this.label(title, left, top - 24, 'start');
      this.columns(x, top, bottom, 'cores');
      for (const tick of y.ticks) this.row(text(tick), Math.round(y.at(tick)), left, right);
      const points = [1, Math.max(...cores)].map((count): Point => [x.at(count), y.at(ideal(count))]);
      this.curves.push({ points, thickness: 1, hue: 0 });
      for (const row of rows) {
        const pointOf = (each: BenchmarkRow): Point => [x.at(coresOf(each)), y.at(figureOf(each))];
        // A step is joined to the one with the next fewer ranks or, on one rank, threads.
        const before = rows.findLast(
          (other) =>
            sizeOf(other) === sizeOf(row) &&
            coresOf(other) < coresOf(row) &&
            (row.ranks > 1 ? other.threads === row.threads : other.ranks === 1),
        );
        const hue = this.hueOf(sizeOf(row));
        if (before) this.line(pointOf(before), pointOf(row), hue, row.ranks > 1);
        this.dot(pointOf(row), hue);
      }
    };

    const speedUpOf = (row: BenchmarkRow): number => row.parallelSpeedUp ?? 1;
    const speedUps = logAxis([...cores, ...rows.map(speedUpOf)], 2, bottom, top);
    panel(
      `speed-up over one ${backend} thread`,
      100,
      speedUps,
      (tick) => (tick < 1 ? `1/${1 / tick}` : String(tick)),
      speedUpOf,
      (count) => count,
    );
    const efficiencyOf = (row: BenchmarkRow): number => row.efficiency ?? 1;
    const most = Math.max(1, ...rows.map(efficiencyOf));
    const step = Math.ceil(most / 2) / 4;
    const ticks = Array.from({ length: Math.ceil(most / step) + 1 }, (_, index) => index * step);
    const shares: ChartAxis = { ticks, at: (value) => bottom - (PANEL_HEIGHT * value) / ticks[ticks.length - 1] };
    panel(
      'efficiency',
      700,
      shares,
      (tick) => `${100 * tick}%`,
      efficiencyOf,
      () => 1,
    );

    const y = bottom + 84;
    const keys = ['ideal', 'more threads', ...(rows.some(({ ranks }) => ranks > 1) ? ['more ranks'] : [])];
    for (const [index, key] of keys.entries()) {
      const x = 100 + 240 * index;
      if (index === 0)
        this.curves.push({
          points: [
            [x, y],
            [x + 50, y],
          ],
          thickness: 1,
          hue: 0,
        });
      else this.line([x, y], [x + 50, y], 1, index === 2);
      this.label(key, x + 62, y, 'start');
    }
    return y;
  }

  private hueOf(size: string): number {
    return 1 + (this.sizes.indexOf(size) % HUES.length);
  }
}

/** @internal */
export function benchmarkChart(rows: readonly BenchmarkRow[]): Chart {
  const plot = new LadderPanel(rows);
  return plot.chart(plot.scaling(plot.steps(plot.legend(30) + 30) + 60) + 30);
}

/** @internal */
export function planeChart(rows: readonly PlaneRow[], title: string): Chart {
  const plot = new ChartPanel();
  plot.label(title, 40, 30, 'start');
  const speeds = rows.map(({ name, generationsPerSecond }) => ({ name, value: generationsPerSecond, hue: 1 }));
  return plot.chart(plot.speeds(speeds, 'generations a second', 60) + 30);
}

/** Plots the rows of `benchmark`, in the format that the extension names: `.png`, `.svg` or `.gif`. */
export async function saveBenchmarkPlot(path: string, rows: readonly BenchmarkRow[]): Promise<void> {
  pictureFormatOf(path);
  const isRow = (row: BenchmarkRow): boolean =>
    typeof row?.name === 'string' && [row.cellsPerSecond, coresOf(row)].every((value) => value > 0 && value < Infinity);
  if (!Array.isArray(rows) || rows.length === 0 || !rows.every(isRow))
    throw new LifeError('argument', 'a plot needs an array of the rows that benchmark yields');
  await saveChart(path, benchmarkChart(rows));
}
