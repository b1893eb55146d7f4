// A kernel's inner loop as WebAssembly, with a line for each instruction and the locals that it gets and sets.
import type { Int, Program, Statement, Target, Value } from '../../kernels/ir/program.js';
import { emitWasm } from '../../kernels/wasm/emit.js';
import { localsFor } from '../../kernels/wasm/locals.js';
import { wasmModule } from '../../kernels/wasm/module.js';
import type { ListedInstruction, Listing } from './listing.js';

function* loopsIn(block: readonly Statement[]): Generator<readonly Statement[]> {
  for (const s of block) {
    if (s.op === 'if') yield* loopsIn([...s.whenTrue, ...s.whenFalse]);
    if (s.op !== 'loop') continue;
    yield* loopsIn(s.body);
    yield s.body;
  }
}

/** `stores` is how many vectors the loop stores, which tells it from the kernel's others. */
export function listWasm(program: Program, target: Target, stores: number): Listing {
  const { numbers, counts } = localsFor(program, 1);
  const local = (value: Value | Int): string =>
    typeof value === 'number' ? String(value) : `$${numbers[value.id] + (value.kind === 'vector' ? counts.scalar : 0)}`;
  const listed = (s: Statement): ListedInstruction => {
    const out = 'out' in s ? `${local(s.out)} = ` : '';
    switch (s.op) {
      case 'load':
        return { kind: 'load', offset: s.at.offset, text: `${out}v128.load offset=${s.at.offset} ${local(s.at.base)}` };
      case 'store':
        return {
          kind: 'store',
          offset: s.at.offset,
          text: `v128.store offset=${s.at.offset} ${local(s.at.base)} ${local(s.a)}`,
        };
      case 'vector':
        return { kind: 'gate', text: `${out}v128.${s.name.toLowerCase()} ${local(s.a)} ${local(s.b)}` };
      case 'constant':
        return { kind: 'vector', text: `${out}v128.const ${new Int32Array(s.bytes.slice().buffer).join(' ')}` };
      case 'scalar':
        return { kind: 'scalar', text: `${out}i32.${s.name} ${local(s.a)} ${local(s.b)}` };
      case 'copy':
        return { kind: 'scalar', text: `${out}${local(s.from)}` };
      case 'exit':
        return { kind: 'scalar', text: `br_if i32.ge_u ${local(s.condition.left)} ${local(s.condition.right)}` };
      default:
        throw new Error(`a strip has no ${s.op}`);
    }
  };
  const loop = [...loopsIn(program.body)].find((body) => body.filter(({ op }) => op === 'store').length === stores);
  return { bytes: wasmModule(emitWasm(program, target), false), loop: (loop as Statement[]).map(listed) };
}
