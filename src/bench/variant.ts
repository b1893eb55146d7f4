import type { BackendName } from '../engines/settings.js';
import type { Pattern } from '../pattern/pattern.js';

/** One implementation, loaded with the soup. */
export interface Implementation {
  /** Runs some generations, and gives the seconds that they took. */
  time(generations: number): Promise<number> | number;
  /** The cells after the first call of `time`. */
  result(): Promise<Pattern> | Pattern;
  /** Throws if they are wrong now. */
  verify?(): Promise<unknown>;
  dispose?(): void;
}

/** A step of the ladder. */
export interface Variant {
  readonly name: string;
  /** What its arrays hold for each cell; `null` where that depends on the pattern. */
  readonly bitsPerCell: number | null;
  /** The generated code of a step on the dense engine. Steps that share one are compared for their parallel speed-up. */
  readonly backend?: Exclude<BackendName, 'auto'>;
  /** How many generations it computes for each trip through memory; 1 unless given. */
  readonly depth?: number | null;
  /** For each rank; 1 unless given. */
  readonly threads?: number;
  /** 1 unless given. */
  readonly ranks?: number;
  /** The soup is in Conway's Life, on a finite grid with plain edges. */
  start(soup: Pattern): Promise<Implementation> | Implementation;
}

export function secondsFor(work: () => void): number {
  const start = performance.now();
  work();
  return (performance.now() - start) / 1000;
}
