import type { PatternData } from '../../pattern/pattern.js';
import { formatSpace } from '../../pattern/space.js';
import { tableToCarry } from '../carried-rule.js';
import { planRuns } from '../cells/runs.js';
import { hashNotes } from '../notes.js';
import { BANG, CAPITAL_A, DOLLAR, DOT, LINE_FEED, SMALL_B, SMALL_O, SMALL_P } from '../stream/bytes.js';
import { digitCount, type Output } from '../stream/output.js';
import type { WriteJob } from '../write-job.js';
import { STATE_LETTERS } from './runs.js';

const LINE_LENGTH = 70;
const GOLLY_REACH = 1_000_000_000n;

/** Joins the pieces of a run, and breaks lines where Golly does. */
export class RunEncoder {
  private x = 0;
  protected y = 0;
  private length = 0;
  private state = 0;
  private column = 0;

  constructor(
    protected readonly output: Output,
    private readonly hasStates: boolean,
  ) {}

  add(x: number, y: number, length: number, state: number): void {
    if (y !== this.y || x !== this.x || state !== this.state) {
      this.endRun();
      if (y > this.y) {
        this.token(y - this.y, 0, DOLLAR);
        this.x = 0;
        this.y = y;
      }
      if (x > this.x) this.token(x - this.x, 0, this.hasStates ? DOT : SMALL_B);
      this.state = state;
    }
    this.length += length;
    this.x = x + length;
  }

  finish(): void {
    this.endRun();
    this.token(1, 0, BANG);
    this.output.byte(LINE_FEED);
  }

  protected endRun(): void {
    if (this.length === 0) return;
    if (this.hasStates) {
      const group = Math.floor((this.state - 1) / STATE_LETTERS);
      this.token(this.length, group && SMALL_P + group - 1, CAPITAL_A + ((this.state - 1) % STATE_LETTERS));
    } else {
      this.token(this.length, 0, SMALL_O);
    }
    this.length = 0;
  }

  protected token(count: number, prefix: number, symbol: number): void {
    const { output } = this;
    const digits = count > 1 ? digitCount(count) : 0;
    if (this.column + digits + (this.hasStates ? 2 : 1) > LINE_LENGTH) {
      output.byte(LINE_FEED);
      this.column = 0;
    }
    if (digits) output.number(count);
    if (prefix) output.byte(prefix);
    output.byte(symbol);
    this.column += digits + (prefix ? 2 : 1);
  }
}

export function writeRle(data: PatternData, { output, warn, mostCells }: WriteJob): void {
  const { cells, generation, space } = data;
  const bounds = cells.bounds();
  const forEachRun = bounds && planRuns(cells, bounds, 'RLE', mostCells);
  const { x, y, width, height } = bounds ?? { x: 0n, y: 0n, width: 0n, height: 0n };
  if ([x, y, x + width - 1n, y + height - 1n].some((edge) => edge > GOLLY_REACH || edge < -GOLLY_REACH)) {
    warn('Golly misplaces an RLE with cells beyond ±10^9; a macrocell file (.mc) keeps the position there too');
  }
  if (x || y || generation || space.grid.kind !== 'infinite') {
    output.text(`#CXRLE Pos=${x},${y}${generation ? ` Gen=${generation}` : ''}\n`);
  }
  output.text(`${hashNotes(data)}x = ${width}, y = ${height}, rule = ${formatSpace(space)}\n`);
  const encoder = new RunEncoder(output, space.rule.states > 2);
  forEachRun?.((left, top, length, state) => encoder.add(left, top, length, state));
  encoder.finish();
  const table = tableToCarry(space);
  if (table) output.text(`\n${table}`);
}
