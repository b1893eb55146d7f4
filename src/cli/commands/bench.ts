import type { Command } from 'commander';
import { groupDigits } from '../../base/counts.js';
import { type BenchmarkOptions, type BenchmarkRow, benchmark } from '../../node/bench/ladder.js';
import { sizeFlag, threadsOption } from '../flags.js';
import { untilInterrupted } from '../interrupt.js';
import { printLine } from '../output.js';
import { printRecord } from '../records.js';

const HEADINGS = ['step', 'Gcell/s', 'bits/cell', 'speed-up', 'spread', 'checksum'];
const NAME_WIDTH = 22;
const COLUMN_WIDTH = 11;

/** A long name, such as a GPU's, gets a line of its own. */
const tableLine = ([name, ...figures]: readonly string[]): string =>
  (name.length > NAME_WIDTH ? `${name}\n${' '.repeat(NAME_WIDTH)}` : name.padEnd(NAME_WIDTH)) +
  figures.map((figure) => figure.padStart(COLUMN_WIDTH)).join('');

const threeFigures = (value: number): string => (value < 99.95 ? value.toPrecision(3) : groupDigits(Math.round(value)));

function rowLine({ name, cellsPerSecond, bitsPerCell, speedUp, spread, checksum }: BenchmarkRow): string {
  const figures = [threeFigures(cellsPerSecond / 1e9), String(bitsPerCell ?? '-'), `${threeFigures(speedUp)}x`];
  return tableLine([name, ...figures, `${Math.round(100 * spread)}%`, checksum]);
}

async function bench({ json, ...options }: BenchmarkOptions & { json?: boolean }, signal: AbortSignal): Promise<void> {
  let isFirst = true;
  for await (const row of benchmark({ ...options, signal })) {
    if (isFirst && !json) printLine(tableLine(HEADINGS));
    isFirst = false;
    if (json) printRecord(row);
    else printLine(rowLine(row));
  }
}

export function define(command: Command): void {
  command
    .description('Run one random soup on each implementation, from naive loops to vector code on all threads.')
    .option('--size <WxH>', 'the size of the grid (default: 2048x2048)', sizeFlag)
    .addOption(threadsOption())
    .option('--json', 'print one JSON object a line')
    .addHelpText('after', '\nExamples:\n  life bench\n  life bench --size 8192x8192 --threads 4')
    .action((flags: BenchmarkOptions) => untilInterrupted((signal) => bench(flags, signal)));
}
