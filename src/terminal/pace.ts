const BRISK_FPS = 30;
/** The rate shown is the mean over about this many milliseconds. */
const RATE_WINDOW = 1000;

/** How fast to play. Each notch doubles or halves it: first the frame rate, then the generations a frame. */
export class FramePace {
  constructor(
    public stride: bigint,
    public fps: number,
  ) {}

  faster(): void {
    if (this.fps < BRISK_FPS) this.fps = Math.min(2 * this.fps, BRISK_FPS);
    else this.stride *= 2n;
  }

  slower(): void {
    if (this.stride > 1n) this.stride /= 2n;
    else this.fps = Math.ceil(this.fps / 2);
  }
}

/** Measures generations a second. */
export class RateMeter {
  private readings: { time: number; generation: bigint }[] = [];

  get rate(): bigint {
    const [first, last] = [this.readings[0], this.readings.at(-1)];
    const microseconds = last ? BigInt(Math.round(1000 * (last.time - first.time))) : 0n;
    if (!last || microseconds === 0n) return 0n;
    return ((last.generation - first.generation) * 1_000_000n + microseconds / 2n) / microseconds;
  }

  note(generation: bigint): void {
    const time = performance.now();
    this.readings.push({ time, generation });
    while (this.readings.length > 2 && time - this.readings[1].time > RATE_WINDOW) this.readings.shift();
  }

  restart(generation: bigint): void {
    this.readings = [];
    this.note(generation);
  }
}
