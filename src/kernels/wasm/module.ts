// The binary format: https://webassembly.github.io/spec/core/binary/
import { PARAMETER_COUNT } from '../ir/program.js';

const I32 = 0x7f;
const V128 = 0x7b;

export function pushUnsigned(bytes: number[], value: number): void {
  let rest = value >>> 0;
  for (; rest > 0x7f; rest >>>= 7) bytes.push((rest & 0x7f) | 0x80);
  bytes.push(rest);
}

export function pushSigned(bytes: number[], value: number): void {
  let rest = value | 0;
  for (; rest < -0x40 || rest > 0x3f; rest >>= 7) bytes.push((rest & 0x7f) | 0x80);
  bytes.push(rest & 0x7f);
}

function unsigned(value: number): number[] {
  const bytes: number[] = [];
  pushUnsigned(bytes, value);
  return bytes;
}

const sized = (bytes: number[]): number[] => unsigned(bytes.length).concat(bytes);
const name = (text: string): number[] => sized([...text].map((letter) => letter.charCodeAt(0)));
const section = (id: number, onlyEntry: number[]): number[] => [id].concat(sized([1].concat(onlyEntry)));

/** A kernel's body, and how many locals it has after its parameters: first the scalars, then the vectors. */
export interface WasmFunction {
  readonly scalars: number;
  readonly vectors: number;
  readonly code: number[];
}

/** A module that imports `arena.memory` and exports the function as `kernel`. */
export function wasmModule({ scalars, vectors, code }: WasmFunction, sharedMemory: boolean): Uint8Array<ArrayBuffer> {
  const limits = [sharedMemory ? 3 : 1, 1, ...unsigned(65536)];
  const locals = [2, ...unsigned(scalars), I32, ...unsigned(vectors), V128];
  return new Uint8Array(
    [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0].concat(
      section(1, [0x60, ...sized(Array(PARAMETER_COUNT).fill(I32)), 1, I32]),
      section(2, [...name('arena'), ...name('memory'), 2, ...limits]),
      section(3, [0]),
      section(7, [...name('kernel'), 0, 0]),
      section(10, sized(locals.concat(code))),
    ),
  );
}
