import uPlot from 'uplot';
import { element, pageColour, showText } from '../../dom.js';
import { formatCount, formatRoughly } from '../../numbers.js';
import type { Status } from '../../protocol.js';
import { adjoins, isLogarithmic, PopulationHistory, type Readings } from './history.js';

const REDRAW_INTERVAL = 150;

/** uPlot's ticks fail on astronomical numbers, so it is given small ones: logarithms, or distances from a round origin. */
interface PlotScale {
  toPlot(value: number): number;
  fromPlot(position: number): number;
}

function axisFor(values: number[], fromZero: boolean): PlotScale {
  const [least, most] = [fromZero ? 0 : Math.min(...values), Math.max(...values)];
  if (isLogarithmic(Math.min(...values), most)) {
    return { toPlot: (value) => Math.log10(Math.max(1, value)), fromPlot: (position) => 10 ** position };
  }
  const span = 10 ** Math.ceil(Math.log10(Math.max(10, most - least)));
  const [origin, unit] = [Math.floor(least / span) * span, Math.max(1, span / 10_000)];
  return { toPlot: (value) => (value - origin) / unit, fromPlot: (position) => position * unit + origin };
}

const withoutRepeats = (labels: string[]): string[] =>
  labels.map((label, index) => (label === labels[index - 1] ? '' : label));

const WHOLE_STEPS = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000];

/** The live population plot. */
export class PopulationPlot {
  private readonly box = element('plot');
  private readonly history = new PopulationHistory();
  private readonly chart: uPlot;
  private axes: PlotScale[] = [];
  private drawn: Readings[] = [];
  private opening = 0;
  private redrawDue = false;

  constructor() {
    const axis = (index: number): uPlot.Axis => ({
      stroke: (): string => pageColour('muted'),
      grid: { show: index === 1, stroke: (): string => pageColour('border'), width: 1 },
      ticks: { show: false },
      font: '11px system-ui, sans-serif',
      size: [22, 46][index],
      space: [48, 22][index],
      incrs: WHOLE_STEPS,
      values: (_chart: uPlot, positions: number[]): string[] =>
        withoutRepeats(positions.map((position) => formatRoughly(this.axes[index].fromPlot(position)))),
    });
    const options: uPlot.Options = {
      width: 0,
      height: 0,
      padding: [6, 14, 0, 0],
      legend: { show: false },
      cursor: { y: false, drag: { x: false } },
      scales: {
        x: { time: false, range: (_chart, from, to): uPlot.Range.MinMax => [from, Math.max(to, from + 10)] },
        y: { range: (_chart, _from, to): uPlot.Range.MinMax => [0, Math.max(4, to * 1.1)] },
      },
      axes: [axis(0), axis(1)],
      // The series only sets the scales and finds the reading under the pointer.
      series: [{}, { paths: (): null => null, points: { show: false } }],
      hooks: {
        draw: [(chart: uPlot): void => this.paintSpans(chart)],
        setCursor: [({ cursor }: uPlot): void => this.showReading(cursor.idx ?? -1)],
      },
    };
    this.chart = new uPlot(options, [[], []], this.box);
    new ResizeObserver(() => this.redrawSoon()).observe(this.box);
  }

  show({ generation, population, opening }: Status): void {
    if (opening !== this.opening) this.history.clear();
    this.opening = opening;
    if (this.history.add(Number(generation), Number(population))) this.redrawSoon();
  }

  redrawSoon(): void {
    if (this.redrawDue) return;
    this.redrawDue = true;
    setTimeout(() => {
      this.redrawDue = false;
      this.redraw();
    }, REDRAW_INTERVAL);
  }

  private redraw(): void {
    this.drawn = [...this.history.spans];
    const [generations, populations] = [this.drawn.map(({ from }) => from), this.drawn.map(({ most }) => most)];
    const { clientWidth: width, clientHeight: height } = this.box;
    if (width === 0 || generations.length === 0) return;
    this.axes = [axisFor(generations, false), axisFor(populations, true)];
    if (width !== this.chart.width) this.chart.setSize({ width, height });
    this.chart.setData([generations.map(this.axes[0].toPlot), populations.map(this.axes[1].toPlot)]);
  }

  /** A line joins only neighbouring generations. A lone reading is a dot, and merged ones are a band. */
  private paintSpans(chart: uPlot): void {
    const { ctx } = chart;
    const x = (generation: number): number => chart.valToPos(this.axes[0].toPlot(generation), 'x', true);
    const y = (population: number): number => chart.valToPos(this.axes[1].toPlot(population), 'y', true);
    // uPlot remembers the styles that it last set.
    ctx.save();
    ctx.fillStyle = ctx.strokeStyle = pageColour('accent');
    ctx.lineWidth = 1.5 * devicePixelRatio;
    ctx.beginPath();
    for (const [index, span] of this.drawn.entries()) {
      const before = this.drawn[index - 1];
      const isJoined = before && adjoins(before, span);
      const pad = (isJoined || span.from < span.to ? 0.6 : 1.5) * devicePixelRatio;
      const [left, top] = [x(span.from) - pad, y(span.most) - pad];
      ctx.fillRect(left, top, x(span.to) + pad - left, y(span.least) + pad - top);
      if (!isJoined) continue;
      ctx.moveTo(x(before.to), y(before.last));
      ctx.lineTo(x(span.from), y(span.first));
    }
    ctx.stroke();
    ctx.restore();
  }

  private showReading(index: number): void {
    const span = this.drawn[index];
    const range = (...ends: number[]): string => [...new Set(ends)].map((end) => formatCount(BigInt(end), 7)).join('–');
    showText(element('plot-reading'), span ? `${range(span.least, span.most)} at ${range(span.from, span.to)}` : '');
  }
}
