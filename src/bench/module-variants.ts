// The steps that are modules: the course's first five, and the user's own.
import type { Pattern } from '../pattern/pattern.js';
import { CheckedModule } from './checked-module.js';
import { type BenchmarkRow, measureRow } from './measure.js';
import type { StepFile } from './module-process.js';
import type { Implementation } from './variant.js';

/** Each one's file in examples/steps, and what its arrays hold for a cell. */
export const EARLY_STEPS: readonly (readonly [file: string, bitsPerCell: number])[] = [
  ['1-double-loop', 128],
  ['2-flat-bytes', 16],
  ['3-bigint-rows', 2],
  ['4-words', 2],
  ['5-compiled', 2],
];

/** `nameFor` gets the module's own name. */
export async function measureModule(
  file: StepFile,
  bitsPerCell: number | null,
  soup: Pattern,
  earlier: readonly BenchmarkRow[],
  nameFor: (name: string) => string = String,
): Promise<BenchmarkRow> {
  const module = new CheckedModule(file, soup);
  const implementation: Implementation = {
    time: (generations) => module.step(generations),
    result: () => module.verified(),
    verify: () => module.verified(),
  };
  try {
    const name = nameFor(await module.load());
    await module.restart();
    return await measureRow({ name, bitsPerCell, start: () => implementation }, soup, earlier, file.signal);
  } finally {
    module.dispose();
  }
}
