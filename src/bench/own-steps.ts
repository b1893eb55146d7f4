import { StepFault, type StepFile } from './module-process.js';

/** The modules of `--with`. */
export interface OwnSteps {
  readonly paths: readonly string[];
  /** Hears why one has no row. The other steps go on. */
  onFault(path: string, fault: StepFault): void;
}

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
  const taken = new Set(COURSE_NAMES);
  const nameFor = (name: string): string => {
    let unique = name;
    for (let copy = 2; taken.has(unique); copy++) unique = `${name} ${copy}`;
    taken.add(unique);
    return unique;
  };
  for (const path of own?.paths ?? []) {
    let row: Row;
    try {
      row = await measure({ path, patienceSeconds, signal }, nameFor);
    } catch (error) {
      if (!(error instanceof StepFault)) throw error;
      own?.onFault(path, error);
      continue;
    }
    yield row;
  }
}

/** A copy of one of the course's modules still has its name. */
const COURSE_NAMES = [
  'naive loops',
  'a byte a cell',
  'bit-parallel rows',
  '32 cells a word',
  'compiled at run time',
  'set of live cells',
];
