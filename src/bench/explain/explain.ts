// What a rule becomes: its gates, the dense engine's inner loop, and the speed that these allow.
import { countOf, groupDigits } from '../../base/counts.js';
import { LifeError } from '../../base/errors.js';
import { compileRule } from '../../circuit/compile.js';
import { denseEngine } from '../../engines/dense/index.js';
import { type Plan, planFor } from '../../engines/dense/plan.js';
import { defineWavefront } from '../../engines/dense/wavefront.js';
import { canRun } from '../../engines/engine.js';
import type { BackendName } from '../../engines/settings.js';
import { backendNamed } from '../../kernels/backends.js';
import type { Backend } from '../../kernels/runtime/backend.js';
import { wasmBackend } from '../../kernels/wasm/backend.js';
import { AVX2_TARGET, AVX512_TARGET } from '../../kernels/x86/emit.js';
import type { Rule } from '../../rule/rule.js';
import { plainGrid } from '../../topology/grid.js';
import { runsHere } from '../engine-variants.js';
import { memoryRate, peakGateRate } from '../limits.js';
import { listGates } from './gates.js';
import type { ListedInstruction } from './listing.js';
import { listWasm } from './wasm-listing.js';
import { listX86 } from './x86-listing.js';

/** The grid of `life bench`. Code is made for one width. */
const SIDE = 2048;
const COMMENT_COLUMN = 52;
const SIDES: Readonly<Record<number, string>> = { [-4]: ', west', 0: '', 4: ', east' };

export interface Explanation {
  readonly lines: readonly string[];
  /** The whole kernel: machine code, or a WebAssembly module. */
  readonly bytes: Uint8Array;
}

const figure = (value: number): string =>
  value >= 100 ? groupDigits(Math.round(value)) : String(Number(value.toPrecision(3)));
const indented = (lines: readonly string[]): string[] => lines.map((line) => line && `  ${line}`);

/** Code can be shown for a processor that is not here. */
function backendFor(name: BackendName): Backend {
  if (name === 'auto' || runsHere(name)) return backendNamed(name);
  return { ...wasmBackend, ...(name === 'avx2' ? AVX2_TARGET : AVX512_TARGET), name };
}

/** Which cells a load or a store means: see `advanceStrip`. */
function placeOf({ kind, offset = 0 }: ListedInstruction, { layout }: Plan, { vectorBytes }: Backend): string {
  const planeBytes = 4 * layout.planeStride;
  const distance = kind === 'load' ? offset - vectorBytes - planeBytes * layout.planes : offset;
  const line = Math.round(distance / planeBytes);
  const row = Math.floor(line / layout.planes);
  const plane = layout.planes > 1 ? `, plane ${line - row * layout.planes}` : '';
  const side = SIDES[distance - line * planeBytes] ?? ', the vector before';
  return `${kind === 'store' ? 'next ' : ''}row ${row}${plane}${side}`;
}

function listLoop(loop: readonly ListedInstruction[], plan: Plan, backend: Backend): string[] {
  return loop.flatMap((instruction, index) => {
    const { text, kind, address } = instruction;
    const line = `${address === undefined ? '' : `${address.toString(16).padStart(5)}  `}${text}`;
    const comment =
      kind === 'load' || kind === 'store'
        ? placeOf(instruction, plan, backend)
        : kind === 'stack' && 'out of registers';
    const endsRow = kind === 'store' && loop[index + 1].kind !== 'store';
    return [comment ? `${line.padEnd(COMMENT_COLUMN)}; ${comment}` : line, ...(endsRow ? [''] : [])];
  });
}

function describeCosts(loop: readonly ListedInstruction[], plan: Plan, backend: Backend): string[] {
  const { vectorBytes, name } = backend;
  const cells = plan.stripRows * 8 * vectorBytes;
  const count = (...kinds: ListedInstruction['kind'][]): number =>
    loop.filter(({ kind }) => kinds.includes(kind)).length;
  const [gates, loads, stores] = [count('gate'), count('load'), count('store')];
  const memoryBytes = (2 * plan.layout.planes) / 8;
  const lines = [
    `A turn of the loop updates ${groupDigits(cells)} cells in ${loop.length} instructions:`,
    `  ${gates} gates, ${loads} loads, ${stores} stores, ${count('stack')} trips to the stack, and ${count('vector', 'scalar')} others.`,
    '',
    'For each cell:',
    `  operations  ${figure(gates / cells)} gates, or ${figure(loop.length / cells)} instructions`,
    `  bytes       ${figure((vectorBytes * (loads + stores)) / cells)} to and from the cache`,
    `              ${figure(memoryBytes)} to and from memory in a pass, which takes up to ${countOf(plan.depth, 'generation')}`,
    '',
  ];
  if (!runsHere(name)) return [...lines, `This machine cannot run ${name}, so its limits are not measured.`];
  const [gateRate, byteRate] = [peakGateRate(backend) / 1e9, memoryRate() / 1e9];
  return [
    ...lines,
    'What one core of this machine allows, in Gcell/s:',
    `  gates       ${gates > 0 ? figure((gateRate * cells) / gates) : 'any'}, at ${figure(gateRate)} billion a second`,
    `  memory      ${figure(byteRate / memoryBytes)} with one generation a pass, and ${figure((byteRate * plan.depth) / memoryBytes)} with ${plan.depth}, at ${figure(byteRate)} GB/s`,
  ];
}

export function explain(rule: Rule, backendName: BackendName): Explanation {
  const backend = backendFor(backendName);
  const job = { rule, grid: plainGrid('zero', SIDE, SIDE), backend, threads: 1, memory: Infinity };
  if (!canRun(denseEngine, job))
    throw new LifeError(
      'unsupported',
      `${rule.name} has no gates: range rules and large tables run on a byte for each cell`,
    );
  const circuits = compileRule(job.rule, backend.basis);
  const plan = planFor(job, SIDE);
  const list = backend.name === 'wasm' ? listWasm : listX86;
  const { bytes, loop } = list(defineWavefront(job, plan), backend, plan.stripRows * plan.layout.planes);
  const inputs = backend.basis === 'ternary' ? 'three' : 'two';
  const lines = [
    `${rule.name} on ${backend.name}: a vector has ${8 * backend.vectorBytes} cells, and a gate has ${inputs} inputs.`,
    '',
    'The cell c has the neighbours nw, n, ne, w, e, sw, s and se.',
    ...(plan.layout.planes > 1 ? [`Its state takes ${plan.layout.planes} bits: c, c.1 and so on.`] : []),
    ...(backend.basis === 'ternary' ? ['A table gives its bit number 4a + 2b + c.'] : []),
    ...circuits.flatMap((circuit, phase) => [
      '',
      circuits.length > 1 ? `Gates in ${phase ? 'odd' : 'even'} generations:` : 'Gates:',
      ...indented(listGates(circuit)),
      `Rows share their sums, so each row of a long column costs ${circuit.gatesPerRow}.`,
    ]),
    '',
    `The inner loop${circuits.length > 1 ? ' in even generations' : ''}, on a grid ${SIDE} wide. It takes one vector of each of ${plan.stripRows} rows:`,
    ...indented(listLoop(loop, plan, backend)),
    '',
    ...describeCosts(loop, plan, backend),
  ];
  return { lines, bytes };
}
