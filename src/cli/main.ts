import { Command, CommanderError } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { allowAnyOptionName } from '../pattern/option-names.js';
import { installNodePlatform } from '../platform/node/install.js';
import type { CsvLayout } from './output/csv.js';
import { EXIT, reportFailure } from './output/failure.js';
import { writeOut } from './output/print.js';
import { addCsvFlag } from './output/records.js';

installNodePlatform();
// Commander has checked the flags, and commands hand all of theirs on.
allowAnyOptionName();

interface CommandEntry {
  readonly summary: string;
  load(): Promise<{ define(command: Command): void; readonly csv?: CsvLayout }>;
}

const COMMANDS: Record<string, CommandEntry> = {
  run: { summary: 'evolve patterns, and report or save the result', load: () => import('./commands/run.js') },
  identify: { summary: 'say what a pattern is, or turns into', load: () => import('./commands/identify.js') },
  objects: { summary: 'list the objects in a pattern', load: () => import('./commands/objects.js') },
  find: { summary: 'find copies of one pattern in others, or replace them', load: () => import('./commands/find.js') },
  search: { summary: 'run random soups and count what they leave', load: () => import('./commands/search.js') },
  sweep: { summary: 'run many small grids, by rule, density and seed', load: () => import('./commands/sweep.js') },
  watch: { summary: 'animate a pattern in the terminal', load: () => import('./commands/watch.js') },
  render: { summary: 'draw a pattern as PNG, SVG or animated GIF', load: () => import('./commands/render.js') },
  serve: { summary: 'open the viewer in a browser', load: () => import('./commands/serve.js') },
  bench: { summary: 'time each implementation on this machine', load: () => import('./commands/bench.js') },
  explain: { summary: 'show the gates and the code that a rule becomes', load: () => import('./commands/explain.js') },
};

const EXAMPLES = `
Examples:
  life run r-pentomino -g 1103
  life run gosper-gun -g 1e30
  life watch acorn
  life run --help`;

const usageLine = (text: string): string =>
  `life: ${text
    .replace(/^error: /, '')
    .trim()
    .replaceAll('\n', ' ')}\n`;

async function main(args: string[]): Promise<void> {
  // Every rank would find the same fault in its flags.
  const launcher = args.includes('--mpi') ? await import('../mpi/launcher.js') : undefined;
  const refuse = (report: () => void): void => (launcher ? launcher.endUnstartedJob(EXIT.usage, report) : report());
  const program = new Command('life')
    .description("Conway's Game of Life, and other cellular automata, on compiled vector kernels.")
    .version(manifest.version)
    .addHelpText('after', EXAMPLES)
    .configureOutput({ writeOut, outputError: (text, write) => refuse(() => write(usageLine(text))) })
    .exitOverride();
  const chosen = args.find((word) => Object.hasOwn(COMMANDS, word));
  for (const [name, { summary, load }] of Object.entries(COMMANDS)) {
    const command = program.command(name).summary(summary);
    if (name !== chosen) continue;
    const { define, csv } = await load();
    define(command);
    addCsvFlag(command, csv);
  }
  await program.parseAsync(args, { from: 'user' });
}

main(process.argv.slice(2)).catch((error: unknown) => {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? EXIT.done : EXIT.usage;
  else reportFailure(error);
});
