import { LifeError } from '../../base/errors.js';
import type { Libc } from './libc.js';

const [READ, WRITE, EXECUTE] = [1, 2, 4];
const PRIVATE_ANONYMOUS = 0x22;
const MAP_FAILED = 2n ** 64n - 1n;

/** Takes the arena's address, then the kernel's parameters. */
export type NativeFunction = (
  arena: bigint | ArrayBufferView,
  a: number,
  b: number,
  c: number,
  d: number,
  e: number,
) => number;

/** Copies code into fresh pages, and only then makes them executable: they are never that and writable at once. */
export function mapCode(c: Libc, code: Uint8Array): bigint {
  const address = c.mmap(null, code.length, READ | WRITE, PRIVATE_ANONYMOUS, -1, 0);
  if (address === MAP_FAILED) throw new LifeError('memory', 'could not get memory for generated code');
  new Uint8Array(c.koffi.view(address, code.length)).set(code);
  if (c.mprotect(address, code.length, READ | EXECUTE) === 0) return address;
  c.munmap(address, code.length);
  throw new LifeError('unsupported', 'the system refuses to run generated code');
}

let signature: ReturnType<Libc['koffi']['proto']> | undefined;

export function functionAt({ koffi }: Libc, address: bigint): NativeFunction {
  signature ??= koffi.proto('int32_t', ['void *', 'int32_t', 'int32_t', 'int32_t', 'int32_t', 'int32_t']);
  return koffi.decode(address, signature);
}
