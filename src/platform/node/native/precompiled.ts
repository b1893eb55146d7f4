// Compiling a large kernel takes tens of milliseconds, which is most of a short run. So the build runs the same
// compiler for the default rule, and keeps what it made in a file for each back end.
import { readFileSync } from 'node:fs';
import { distFile } from '../package.js';

/** Where each kernel starts and ends in its file, by back end and key. The bundler defines it; it does not exist in the sources. */
declare const PRECOMPILED_KERNELS: Readonly<Record<string, readonly [number, number]>> | undefined;

const files = new Map<string, Uint8Array | undefined>();

function readKernels(backend: string): Uint8Array | undefined {
  try {
    return readFileSync(distFile(`kernels-${backend}.bin`));
  } catch {
    // A program that has bundled lifekit may be shipped without the package.
    return undefined;
  }
}

export function precompiledCode(backend: string, key: string): Uint8Array | undefined {
  const place = typeof PRECOMPILED_KERNELS === 'undefined' ? undefined : PRECOMPILED_KERNELS[`${backend} ${key}`];
  if (!place) return undefined;
  if (!files.has(backend)) files.set(backend, readKernels(backend));
  const file = files.get(backend);
  return file && file.length >= place[1] ? file.subarray(...place) : undefined;
}
