import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Box } from '../../base/box.js';
import { LifeError } from '../../base/errors.js';
import { parseCount } from '../../base/quantities.js';
import { checkWritable } from '../../platform/node/files/io.js';
import { FASTEST_GIF, type PictureOptions, toRequest } from '../../render/options.js';
import { pictureFormatOf, savePicture } from '../../render/render.js';
import type { RunProgress } from '../../universe/simulation.js';
import { formatColour, parseColour } from '../../view/colour.js';
import { checkCellSize } from '../../view/pictures/layout.js';
import { THEME_NAMES } from '../../view/themes.js';
import {
  addEngineFlags,
  addPatternFlags,
  countFlag,
  flagParser,
  integerFlag,
  type PatternFlags,
  positiveCountFlag,
} from '../input/flags.js';
import { type CliInput, forEachInput, inputsOf } from '../input/open.js';
import { untilInterrupted } from '../interrupt.js';
import { UsageError } from '../output/failure.js';
import { clearStatus } from '../output/print.js';
import { ProgressBar } from '../output/progress.js';
import { OutputPaths } from '../saving/paths.js';

interface RenderFlags extends PatternFlags, PictureOptions {
  readonly output: string;
  readonly skip?: bigint;
  readonly generations?: bigint;
}

const EXAMPLES = `
Examples:
  life render pulsar -o pulsar.gif                one period, looping
  life render gosper-gun -g 1e30 -o far.png       zoomed out to fit
  life render acorn -g 5206 --every 20 -o acorn.gif
  life render glider --background white --cell-size 40 -o glider.svg
  life render lwss --theme ember -o lwss.gif
  life render r-pentomino --plot -o population.png`;

const colourFlag = flagParser((text: string): string => formatColour(parseColour(text)));

const cellSizeFlag = flagParser((text: string): number => {
  const fraction = /^1\/(.+)$/.exec(text);
  return checkCellSize(fraction ? 1 / Number(parseCount(fraction[1])) : Number(text));
});

function regionFlag(text: string): Box {
  const parts = /^(-?)([^,]+),\s*(-?)([^,]+),([^,x×]+)[,x×]([^,x×]+)$/.exec(text);
  if (!parts) throw new InvalidArgumentError('Expected x,y,width,height, such as -20,-10,40,20.');
  const signed = (sign: string, digits: string): bigint => (sign ? -countFlag(digits) : countFlag(digits));
  const [x, y] = [signed(parts[1], parts[2]), signed(parts[3], parts[4])];
  return { x, y, width: positiveCountFlag(parts[5]), height: positiveCountFlag(parts[6]) };
}

/** A picture may take several runs, and each gets a bar of its own. */
function progressReporter(): (progress: RunProgress) => void {
  let run: { bar: ProgressBar; first: bigint; last: RunProgress } | undefined;
  return (progress: RunProgress): void => {
    const { generation, target } = progress;
    if (run?.last.target !== target || generation < run.last.generation) {
      run = { bar: new ProgressBar(target - generation, 'generations'), first: generation, last: progress };
    }
    run.last = progress;
    run.bar.update(generation - run.first);
  };
}

async function renderOne(input: CliInput, flags: RenderFlags, paths: OutputPaths): Promise<void> {
  const pattern = input.open();
  const generation = pattern.generation + (flags.skip ?? 0n) + (flags.generations ?? 0n);
  await paths
    .destinationOf(input, pattern, generation)
    .save(generation, (path) =>
      untilInterrupted((signal) =>
        savePicture(path, pattern, { ...flags, signal, onProgress: progressReporter() }).finally(clearStatus),
      ),
    );
}

function render(files: string[], flags: RenderFlags): Promise<void> {
  const inputs = inputsOf(files, flags);
  const format = pictureFormatOf(flags.output);
  try {
    toRequest(format, flags);
  } catch (error) {
    throw error instanceof LifeError ? new UsageError(error.message) : error;
  }
  const paths = new OutputPaths(flags.output, inputs, checkWritable);
  return forEachInput(inputs, false, (input) => renderOne(input, flags, paths));
}

export function define(command: Command): void {
  command
    .description('Draws a pattern, or a plot of its population, as a picture or a looping animation.')
    .argument('[patterns...]', 'files in any format, folders, - for stdin, built-in names or apgcodes')
    .requiredOption(
      '-o, --output <file>',
      'the picture: .png, .svg or animated .gif, with {name} and {generation} filled in',
    )
    .option('-g, --generations <count>', 'draw this many generations on; a GIF or a plot covers them', countFlag)
    .option('--skip <count>', 'run this many generations first, unseen', countFlag)
    .option('--every <count>', 'generations from one frame or point to the next', positiveCountFlag)
    .option('--fps <count>', "a GIF's frames a second", integerFlag(1, FASTEST_GIF))
    .option('--cell-size <pixels>', 'pixels a cell, or 1/2, 1/4… to zoom out (default: to fit)', cellSizeFlag)
    .option('--region <x,y,w,h>', 'the cells to show (default: all)', regionFlag)
    .addOption(new Option('--theme <name>', 'colour cells by age, with a fading trail').choices(THEME_NAMES))
    .option('--background <colour>', 'the colour of empty cells, such as white or fff8e7', colourFlag)
    .option('--foreground <colour>', 'the colour of live cells', colourFlag)
    .option('--grid', 'draw lines between cells (default: from a cell size of 6)')
    .option('--no-grid', 'draw none')
    .option('--show-generation', 'write the generation below the cells')
    .option('--square-cells', 'draw hexagons and triangles as squares')
    .option('--plot', 'draw population against generation');
  addEngineFlags(addPatternFlags(command)).addHelpText('after', EXAMPLES).action(render);
}
