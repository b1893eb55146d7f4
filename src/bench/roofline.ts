// Each step's speed against its work for each byte of memory traffic, under what memory and the gates allow one core.
import { compileRule, type GateRule } from '../circuit/compile.js';
import { backendNamed } from '../kernels/backends.js';
import type { InstructionSet } from '../kernels/runtime/backend.js';
import { parseRule } from '../rule/parse.js';
import type { Chart } from '../view/pictures/chart.js';
import { ChartPanel, logAxis, tickText, WIDTH } from './chart-panel.js';
import { memoryRate, peakGateRate } from './limits.js';
import type { BenchmarkRow } from './measure.js';

const [LEFT, RIGHT, TOP, BOTTOM] = [100, WIDTH - 80, 70, 620];
/** Labels are at least this many pixels apart. */
const LABEL_HEIGHT = 20;

/** In Gcell/s. */
function gateLimit(name: InstructionSet): number {
  const backend = backendNamed(name);
  const [{ gatesPerRow }] = compileRule(parseRule('B3/S23') as GateRule, backend.basis);
  return (peakGateRate(backend) * 8 * backend.vectorBytes) / gatesPerRow / 1e9;
}

/** Of the steps with one core, on the last grid. It measures the limits. */
export function rooflineChart(all: readonly BenchmarkRow[]): Chart {
  const { width, height } = all[all.length - 1];
  const rows = all.filter((row) => row.width === width && row.height === height && row.threads * row.ranks === 1);
  // One of a step's two grids is read, and the other written.
  const dots = rows.flatMap(({ name, bitsPerCell, depth, cellsPerSecond }) =>
    bitsPerCell && depth ? [{ name, work: (8 * depth) / bitsPerCell, speed: cellsPerSecond / 1e9 }] : [],
  );
  const backends = new Set(rows.flatMap(({ backend }) => (backend ? [backend as InstructionSet] : [])));
  const roofs = [...backends].map((name) => ({ name, speed: gateLimit(name) }));
  const bytesPerSecond = memoryRate() / 1e9;
  const x = logAxis([...dots.map(({ work }) => work), 1000], 10, LEFT, RIGHT);
  const y = logAxis(
    [...dots, ...roofs].map(({ speed }) => speed),
    10,
    BOTTOM,
    TOP,
  );

  const plot = new ChartPanel();
  plot.label(`Gcell/s on one core, ${width}x${height}`, 20, 30, 'start');
  plot.columns(x, TOP, BOTTOM, 'cell updates for each byte to or from memory');
  for (const tick of y.ticks) plot.row(tickText(tick), Math.round(y.at(tick)), LEFT, RIGHT);
  const onSlope = (speed: number): [number, number] => [x.at(speed / bytesPerSecond), y.at(speed)];
  const lowest = x.ticks[0] * bytesPerSecond;
  plot.line(onSlope(lowest), onSlope(Math.max(...roofs.map(({ speed }) => speed))), 2, false);
  const [slopeX, slopeY] = onSlope(0.3 * bytesPerSecond);
  plot.label(`memory, ${Math.round(bytesPerSecond)} Gbyte/s`, slopeX - 20, slopeY - 10, 'end');
  for (const { name, speed } of roofs) {
    plot.line(onSlope(speed), [RIGHT, y.at(speed)], 2, false);
    plot.label(`${name} gates`, RIGHT - 6, y.at(speed) - 11, 'end');
  }
  let above = { x: 0, y: 0 };
  for (const { name, work, speed } of dots.toSorted((a, b) => a.work - b.work || b.speed - a.speed)) {
    const place = { x: x.at(work), y: y.at(speed) };
    plot.dot([place.x, place.y], 1);
    above = { x: place.x, y: place.x === above.x ? Math.max(place.y, above.y + LABEL_HEIGHT) : place.y };
    plot.label(name, above.x + 14, above.y, 'start');
  }
  return plot.chart(BOTTOM + 76);
}
