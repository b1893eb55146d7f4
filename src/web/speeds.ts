/** `stride` generations every `interval` milliseconds. An exponential speed has no fixed stride. */
export interface Speed {
  readonly name: string;
  readonly interval: number;
  readonly stride?: bigint;
}

/** The frames that a usual screen shows in a second. */
export const SCREEN_RATE = 60;
const FRAME_RATE = 50;

function perSecond(rate: number, name: string = String(rate)): Speed {
  const steps = Math.min(rate, FRAME_RATE);
  return { name: `${name} gen/s`, interval: 1000 / steps, stride: BigInt(rate / steps) };
}

/** Slowest first. Names are stored with the settings. */
export const SPEEDS: readonly Speed[] = [
  ...[1, 2, 5, 10, 20, 30, 50, 100, 250, 500].map((rate) => perSecond(rate)),
  perSecond(1600, '1.6k'),
  perSecond(6400, '6.4k'),
  // HashLife is at its best when the stride is a power of two.
  perSecond(FRAME_RATE * 2 ** 10, '50k'),
  perSecond(FRAME_RATE * 2 ** 14, '800k'),
  perSecond(FRAME_RATE * 2 ** 20, '50M'),
  { name: 'exponential', interval: 1000 / FRAME_RATE },
];
