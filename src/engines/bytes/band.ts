// A copy of some rows is a list of rectangles that cover their cells:
//
//   x, y, width and height, as doubles  a byte for each cell ...
import { type Box, intersectBoxes, uniteBoxes } from '../../base/box.js';
import type { Span } from '../../base/spans.js';
import { MAX_ARENA_BYTES } from '../../kernels/runtime/arena-size.js';
import type { Cells } from '../../pattern/cells.js';
import { boxOf, LEAF_SIDE, type Window } from '../../quadtree/quadtree.js';
import { type BandEngine, type Load, sampleOf } from '../band.js';
import type { Job } from '../engine.js';
import type { Origin } from '../tiles/cells.js';
import { extentsAround } from './extents.js';
import { ByteEngine } from './index.js';
import type { Stepper } from './stepper.js';

const HEAD_BYTES = 32;

export class ByteBand extends ByteEngine implements BandEngine {
  readonly stride = 1;

  constructor(
    job: Job,
    stepper: Stepper,
    cells: Cells,
    generation: bigint,
    private readonly origin: Origin,
  ) {
    super(job, stepper, cells, generation, true);
  }

  pass(generations: number): void {
    this.advance(BigInt(generations), Infinity);
  }

  copyRows(rows: Span): Uint8Array {
    const windows = this.occupiedIn(rows);
    const copy = new Uint8Array(windows.reduce((sum, { width, height }) => sum + HEAD_BYTES + width * height, 0));
    let at = 0;
    for (const window of windows) {
      const { x, y, width, height } = window;
      const head = Float64Array.of(Number(x - this.origin.x), Number(y - this.origin.y), width, height);
      copy.set(new Uint8Array(head.buffer), at);
      this.store.copy(window, copy.subarray(at + HEAD_BYTES));
      at += HEAD_BYTES + width * height;
    }
    return copy;
  }

  replaceRows(rows: Span, copy: Uint8Array): void {
    for (const window of this.occupiedIn(rows)) this.store.paste(window, new Uint8Array(window.width * window.height));
    const parts: (Window & { readonly states: Uint8Array })[] = [];
    for (let at = 0; at < copy.length; ) {
      const [x, y, width, height] = new Float64Array(copy.slice(at, at + HEAD_BYTES).buffer);
      const states = copy.subarray(at + HEAD_BYTES, at + HEAD_BYTES + width * height);
      parts.push({ x: this.origin.x + BigInt(x), y: this.origin.y + BigInt(y), width, height, states });
      at += HEAD_BYTES + states.length;
    }
    if (!parts.every((part) => this.store.holds(part))) {
      const live = parts.map(boxOf).reduce<Box | null>(uniteBoxes, this.bounds());
      this.moveTo(extentsAround(this.job, this.stepper, live, () => [...this.store.occupied(), ...parts]));
    }
    for (const part of parts) this.store.paste(part, part.states);
  }

  load(): Load {
    const { work, extent, layout } = this.store;
    const [due, occupied] = [work.middleRows(), this.store.occupied()];
    return {
      working: sampleOf(due.length).map((index) => Number(extent.rows.positionOf(due[index]) - this.origin.y)),
      holding: sampleOf(occupied.length).map((index) => Number(occupied[index].y - this.origin.y)),
      work: due.length,
      leaves: occupied.reduce((sum, { width, height }) => sum + Math.ceil((width * height) / LEAF_SIDE ** 2), 0),
      fullness: layout.bytes / Math.min(this.job.memory, MAX_ARENA_BYTES),
    };
  }

  private occupiedIn([first, end]: Span): Window[] {
    const rows = { y: this.origin.y + BigInt(first), height: BigInt(end - first) };
    return this.store.occupied().flatMap((window) => {
      const box = boxOf(window);
      const part = intersectBoxes(box, { ...box, ...rows });
      return part ? [{ ...window, y: part.y, height: Number(part.height) }] : [];
    });
  }
}
