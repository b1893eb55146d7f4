import { basename } from 'node:path';
import { printable } from '../formats/stream/bytes.js';
import { StepFault, type StepFile } from './module-process.js';

/** The modules of `--with`. */
export interface OwnSteps {
  readonly paths: readonly string[];
  /** Hears why one has no row. The other steps go on. */
  onFault(path: string, fault: StepFault): void;
}

/** The rows' own names, which a copy of one of the course's modules still has. */
const COURSE_NAMES =
  /^(naive loops|a byte a cell|bit-parallel rows|32 cells a word|compiled at run time|set of live cells|HashLife|Golly QuickLife)$|^(tiles|wasm|avx2|avx512|gpu)\b/;

/** A call may take this many seconds, or this many times what the baseline takes for the check. */
const [LEAST_PATIENCE, SLOWEST] = [10, 20];

/** Measures each, under a name that no other row has. */
export async function* measureOwnSteps<Row>(
  own: OwnSteps | undefined,
  baselineSeconds: number,
  signal: AbortSignal | undefined,
  measure: (file: StepFile, nameFor: (name: string) => string) => Promise<Row>,
): AsyncGenerator<Row> {
  const patienceSeconds = Math.ceil(Math.max(LEAST_PATIENCE, SLOWEST * baselineSeconds));
  const taken = new Set<string>();
  const nameFor = (name: string, path: string): string => {
    const given = name.trim() || printable(basename(path));
    let unique = COURSE_NAMES.test(given) ? `my ${given}` : given;
    for (let copy = 2, first = unique; taken.has(unique); copy++) unique = `${first} ${copy}`;
    taken.add(unique);
    return unique;
  };
  for (const path of own?.paths ?? []) {
    let row: Row;
    try {
      row = await measure({ path, patienceSeconds, signal }, (name) => nameFor(name, path));
    } catch (error) {
      if (!(error instanceof StepFault)) throw error;
      own?.onFault(path, error);
      continue;
    }
    yield row;
  }
}
