/** Every digit up to `digits` of them, and scientific notation beyond. */
export function formatCount(count: bigint, digits: number = 15): string {
  const magnitude = (count < 0n ? -count : count).toString();
  if (magnitude.length <= digits) return count.toLocaleString('en-US');
  const leading = `${magnitude[0]}.${magnitude.slice(1, 5)}`.replace(/\.?0*$/, '');
  return `${count < 0n ? '-' : ''}${leading}e${magnitude.length - 1}`;
}

export const formatSize = ({ width, height }: { width: bigint; height: bigint }): string =>
  `${formatCount(width, 9)} × ${formatCount(height, 9)}`;

let compact: Intl.NumberFormat | undefined;

/** Three figures, for a rate or an axis. */
export function formatRoughly(value: number): string {
  compact ??= new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 3 });
  return value < 1e9 ? compact.format(value) : value.toExponential(1).replace(/(\.0)?e\+/, 'e');
}

/** Generations a second. The count may be beyond any float. */
export function formatRate(generations: bigint, milliseconds: number): string {
  if (generations <= 0n || milliseconds < 1) return '…';
  const rate = (Number(generations) * 1000) / milliseconds;
  const whole = (generations * 1000n) / BigInt(Math.round(milliseconds));
  return `${Number.isFinite(rate) ? formatRoughly(rate) : formatCount(whole)} gen/s`;
}
