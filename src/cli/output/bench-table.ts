import { groupDigits } from '../../base/counts.js';
import type { BenchmarkRow } from '../../bench/measure.js';
import type { PlaneRow } from '../../bench/plane.js';
import { printLine } from './print.js';

const PLANE_HEADINGS = ['step', 'reached', 'ms', 'gen/s', 'speed-up', 'spread', 'checksum'];
const HEADINGS = ['step', 'Gcell/s', 'bits/cell', 'speed-up', 'spread', 'checksum'];
const SWEEP_HEADINGS = ['cores', 'parallel', 'efficiency'];
const NAME_WIDTH = 22;
const COLUMN_WIDTH = 11;

/** A long name, such as a GPU's, gets a line of its own. */
const tableLine = ([name, ...figures]: readonly string[], nameWidth: number): string =>
  (name.length > nameWidth ? `${name}\n${' '.repeat(nameWidth)}` : name.padEnd(nameWidth)) +
  figures.map((figure) => figure.padStart(COLUMN_WIDTH)).join('');

const threeFigures = (value: number): string =>
  value < 99.95
    ? value.toPrecision(3)
    : value < 1e7
      ? groupDigits(Math.round(value))
      : value.toExponential(2).replace('+', '');
const percent = (share: number): string => `${Math.round(100 * share)}%`;

function figuresOf(row: BenchmarkRow, isSweep: boolean): string[] {
  const { name, cellsPerSecond, bitsPerCell, speedUp, spread, checksum, parallelSpeedUp, efficiency } = row;
  const figures = [
    name,
    threeFigures(cellsPerSecond / 1e9),
    String(bitsPerCell ?? '-'),
    `${threeFigures(speedUp)}x`,
    percent(spread),
    checksum,
  ];
  if (!isSweep || parallelSpeedUp === null || efficiency === null) return figures;
  return [...figures, String(row.threads * row.ranks), `${threeFigures(parallelSpeedUp)}x`, percent(efficiency)];
}

/** A sweep has a table for each size, with more columns. */
export function printLadderRow(
  row: BenchmarkRow,
  before: BenchmarkRow | undefined,
  isSweep: boolean,
  hasRanks: boolean,
): void {
  const nameWidth = hasRanks ? NAME_WIDTH + 10 : NAME_WIDTH;
  if (before?.width !== row.width || before.height !== row.height) {
    if (isSweep) printLine(`${before ? '\n' : ''}${row.width}x${row.height}`);
    printLine(tableLine(isSweep ? [...HEADINGS, ...SWEEP_HEADINGS] : HEADINGS, nameWidth));
  }
  printLine(tableLine(figuresOf(row, isSweep), nameWidth));
}

export function printPlaneRow(row: PlaneRow, before: PlaneRow | undefined, asked: bigint): void {
  const { name, generations, seconds, generationsPerSecond, speedUp, spread, checksum } = row;
  if (!before) printLine(tableLine(PLANE_HEADINGS, NAME_WIDTH));
  const reached =
    generations === asked
      ? 'the end'
      : generations < 1e7
        ? groupDigits(generations)
        : threeFigures(Number(generations));
  const speeds = [threeFigures(1000 * seconds), threeFigures(generationsPerSecond), `${threeFigures(speedUp)}x`];
  printLine(tableLine([name, reached, ...speeds, percent(spread), checksum], NAME_WIDTH));
}
