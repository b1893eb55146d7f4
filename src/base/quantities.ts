import { LifeError } from './errors.js';

/** Keeps a slip such as 1e999999999 from stalling the process. */
const MAX_COUNT_BITS = 2 ** 16;

function power(base: bigint, exponent: number): bigint {
  if (base > 1n && exponent * Math.log2(Number(base)) > MAX_COUNT_BITS)
    throw new LifeError('limit', `a count can be at most 2^${MAX_COUNT_BITS}`);
  return base ** BigInt(Math.min(exponent, MAX_COUNT_BITS));
}

/** Reads `1000`, `1,000`, `1_000`, `2.5e9` or `2^64`, exactly. */
export function parseCount(text: string): bigint {
  if (typeof text !== 'string') throw new LifeError('argument', 'a count is read from text, such as "1e9"');
  const plain = text.trim().replace(/(?<=\d)[,_](?=\d{3}(?!\d))/g, '');
  if (/^-\d/.test(plain)) throw new LifeError('argument', 'a count cannot be negative');
  const raised = /^(\d+)(?:\^|\*\*)(\d+)$/.exec(plain);
  if (raised) return power(BigInt(raised[1]), Number(raised[2]));
  const decimal = /^\+?(\d+)(?:\.(\d+))?(?:e\+?(\d+))?$/i.exec(plain);
  if (decimal) {
    const [, whole, fraction = '', exponent = '0'] = decimal;
    const scaled = BigInt(whole + fraction) * power(10n, Number(exponent));
    const divisor = power(10n, fraction.length);
    if (scaled % divisor === 0n) return scaled / divisor;
  }
  throw new LifeError('argument', 'expected a whole number, such as 1000, 1e9 or 2^64');
}

/** Reads `512M`, `1.5G` or `8GiB` as bytes, in powers of 1024. A bare number is bytes. */
export function parseBytes(text: string): number {
  const match = /^(\d+(?:\.\d+)?)\s*(?:([kmgt])i?)?b?$/i.exec(text.trim());
  const bytes = match ? Math.floor(Number(match[1]) * 1024 ** ' kmgt'.indexOf(match[2]?.toLowerCase() ?? ' ')) : 0;
  if (bytes < 1 || !Number.isSafeInteger(bytes))
    throw new LifeError('argument', 'expected an amount of memory, such as 512M or 8G');
  return bytes;
}

const exactBytes = (bytes: number): string => `${bytes.toLocaleString('en')} byte${bytes === 1 ? '' : 's'}`;

/** An amount of memory as every message shows it: in MB, or in a smaller unit if it is less than one. */
export function megabytes(bytes: number): string {
  if (bytes < 2 ** 10) return exactBytes(bytes);
  const [amount, unit] = bytes < 2 ** 20 ? [bytes / 2 ** 10, 'KB'] : [bytes / 2 ** 20, 'MB'];
  return `${amount.toLocaleString('en', { maximumFractionDigits: amount < 10 ? 1 : 0 })} ${unit}`;
}

/** `claim` is such as "the grid needs". Amounts that would round to the same are shown in full. */
export function memoryShortage(claim: string, needed: number, allowed: number): LifeError {
  const show = megabytes(needed) === megabytes(allowed) ? exactBytes : megabytes;
  return new LifeError('memory', `${claim} ${show(needed)} of memory, and the limit is ${show(allowed)}`);
}
