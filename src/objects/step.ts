import { lowBits, wordsFor } from '../base/bits.js';
import { planesFor } from '../base/planes.js';
import { type Cell, type Shape, shapeOf, shapeOfWords, stateIn } from '../pattern/shape.js';
import type { CircuitRule } from '../rule/circuit/rule.js';
import { fillsThePlane } from '../rule/family.js';
import type { Rule } from '../rule/rule.js';
import { stepByCounts } from './range-step.js';
import { RowStepper } from './row-stepper.js';

/** Nearly all shapes fit in this, which spares them an allocation. */
const SCRATCH_WORDS = 2 ** 14;
let scratch: Int32Array | undefined;

/** The shape that follows at `generation + 1`. */
export function stepShape(shape: Shape, rule: Rule, generation: number): Shape {
  if (rule.family === 'circuit') return stepByRows(shape, rule, generation);
  if (rule.family === 'range' && rule.lattice !== 'triangular')
    return stepByCounts(shape, rule, generation % rule.phaseCount);
  return stepByDefinition(shape, rule, generation);
}

function stepByDefinition(shape: Shape, rule: Rule, generation: number): Shape {
  if (rule.birthsFromEmpty) throw fillsThePlane(rule);
  const cells: Cell[] = [];
  for (let v = -rule.reach; v < shape.height + rule.reach; v++)
    for (let u = -rule.reach; u < shape.width + rule.reach; u++) {
      const state = rule.next((du, dv) => stateIn(shape, u + du, v + dv), generation % rule.phaseCount);
      if (state) cells.push({ x: shape.x + u, y: shape.y + v, state });
    }
  return shapeOf(cells);
}

/** The shape's planes, and then those of its result, each get a cell all round to grow into, and beyond that a margin. */
function stepByRows({ x, y, width, height, words: given }: Shape, rule: CircuitRule, generation: number): Shape {
  const [columns, rows, planes] = [wordsFor(width + 2), height + 2, planesFor(rule.states)];
  const columnStride = rows + 2;
  const planeStride = (columns + 2) * columnStride;
  const [start, other] = [columnStride + 1, planes * planeStride];
  scratch ??= new Int32Array(SCRATCH_WORDS);
  const words = 2 * other > SCRATCH_WORDS ? new Int32Array(2 * other) : scratch.fill(0, 0, 2 * other);
  for (let from = 0, plane = 0; from < given.length; plane++)
    for (let column = 0; 32 * column < width; column++)
      for (let row = 0, at = start + plane * planeStride + column * columnStride + 1; row < height; row++, at++) {
        words[at] |= given[from] << 1;
        words[at + columnStride] = given[from++] >>> 31;
      }
  const stepper = new RowStepper(rule, words, columnStride);
  for (let column = 0, top = start; column < columns; column++, top += columnStride)
    for (let row = 0; row < rows; row += 32) stepper.step(top + row, lowBits(rows - row), other, generation);
  for (let at = start; planes > 1 && at < planeStride; at++) age(words, at, planeStride, other, rule.states - 2);
  const block = {
    x: x - 1,
    y: y - 1,
    start: start + other,
    columns,
    rows,
    planes,
    columnStride,
    rowStride: 1,
    planeStride,
  };
  return shapeOfWords(words, block);
}

/** In Generations, a cell that is dying cannot be born. It grows older, as does one that has just failed to survive. */
function age(words: Int32Array, first: number, stride: number, other: number, oldestAge: number): void {
  let [dying, oldest] = [0, -1];
  for (let at = first + stride, digits = oldestAge; at < other; at += stride, digits >>= 1) {
    dying |= words[at];
    oldest &= digits & 1 ? words[at] : ~words[at];
  }
  words[first + other] &= ~dying;
  let carry = dying | (words[first] & ~words[first + other]);
  for (let at = first + stride; at < other; at += stride) {
    words[at + other] = (words[at] ^ carry) & ~oldest;
    carry &= words[at];
  }
}
