import { libc } from './libc.js';

const PAGE = 4096n;
const MADV_DONTNEED = 4;
const MADV_HUGEPAGE = 14;

/** Advises on the whole pages inside an array. Advice is only that, so a failure does not matter. */
function advise(array: ArrayBufferView, advice: number): void {
  const c = libc();
  if (typeof c === 'string' || array.byteLength === 0) return;
  const address = c.koffi.address(array);
  const start = ((address + PAGE - 1n) / PAGE) * PAGE;
  const end = ((address + BigInt(array.byteLength)) / PAGE) * PAGE;
  if (start < end) c.madvise(start, Number(end - start), advice);
}

export const preferHugePages = (array: ArrayBufferView): void => advise(array, MADV_HUGEPAGE);

export function releasePages(array: ArrayBufferView): void {
  const WORTH_RELEASING = 2 ** 20;
  if (array.byteLength >= WORTH_RELEASING) advise(array, MADV_DONTNEED);
}

export function alignedWords(bytes: number): Int32Array {
  const c = libc();
  const buffer = new ArrayBuffer(bytes + Number(PAGE));
  const skip = typeof c === 'string' ? 0n : PAGE - (c.koffi.address(new Uint8Array(buffer, 0, 1)) % PAGE);
  return new Int32Array(buffer, Number(skip), bytes / 4);
}
