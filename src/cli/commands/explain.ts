import type { Command } from 'commander';
import { explain } from '../../bench/explain/explain.js';
import type { BackendName } from '../../engines/settings.js';
import { randomPattern } from '../../formats/random.js';
import { checkWritable, writeAtomically } from '../../platform/node/files/io.js';
import { withRuleAtPath } from '../../platform/node/files/rules.js';
import { backendOption, rulesOption } from '../input/flags.js';
import { UsageError } from '../output/failure.js';
import { printLine } from '../output/print.js';

interface ExplainFlags {
  readonly rule?: string;
  readonly rules?: readonly string[];
  readonly backend: BackendName;
  readonly output?: string;
}

const EXAMPLES = `
Examples:
  life explain
  life explain --rule B36/S23 --backend avx2 -o kernel.bin
  objdump -D -b binary -m i386:x86-64 -M intel kernel.bin
  life explain --backend wasm -o kernel.wasm
  wasm2wat kernel.wasm`;

function run({ rule, rules, backend, output }: ExplainFlags): void {
  if (output === '-') throw new UsageError('the listing goes to stdout, so -o needs a file');
  if (output !== undefined) checkWritable(output);
  const { space } = randomPattern(withRuleAtPath({ width: 1, height: 1, rule, ruleFolders: rules })).data;
  const { lines, bytes } = explain(space.rule, backend);
  if (output !== undefined) writeAtomically(output, [bytes]);
  for (const line of lines) printLine(line);
}

export function define(command: Command): void {
  command
    .description("Shows a rule's gates, the inner loop that is generated from them, and the speed that these allow.")
    .option('--rule <rule>', 'a name, a spelling or a .rule file (default: B3/S23)')
    .addOption(rulesOption())
    .addOption(backendOption())
    .option('-o, --output <file>', "save the kernel's machine code, or its WebAssembly module")
    .addHelpText('after', EXAMPLES)
    .action(run);
}
