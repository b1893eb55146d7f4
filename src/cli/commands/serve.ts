import type { Command } from 'commander';
import type { Pattern } from '../../pattern/pattern.js';
import { openInBrowser } from '../../serve/browser.js';
import { serveViewer, USUAL_PORT } from '../../serve/server.js';
import { addPatternFlags, integerFlag, type PatternFlags } from '../input/flags.js';
import { forEachInput, inputsOf } from '../input/open.js';
import { printLine, printToStderr } from '../output/print.js';

interface ServeFlags {
  readonly port?: number;
  readonly host?: string;
}

const EXAMPLES = `
On a terminal it also opens your browser, or the program that BROWSER names; BROWSER=none opens nothing.

Examples:
  life serve
  life serve acorn
  life serve --random 512x512 --boundary periodic --port 0`;

async function start(address: ServeFlags, pattern?: Pattern): Promise<void> {
  const { url } = await serveViewer({ ...address, pattern });
  printLine(url);
  if (address.port === undefined && Number(new URL(url).port) !== USUAL_PORT)
    printToStderr(`Port ${USUAL_PORT} is taken. Your browser keeps a separate list of patterns for each port.`);
  if (!process.stdout.isTTY) return;
  printToStderr('The viewer is at that address. Ctrl-C stops the server.');
  openInBrowser(url);
}

async function serve(file: string | undefined, { port, host, ...flags }: ServeFlags & PatternFlags): Promise<void> {
  if (file === undefined && Object.keys(flags).length === 0) return start({ port, host });
  let pattern: Pattern | undefined;
  await forEachInput(inputsOf(file, flags), false, (input) => {
    pattern = input.open();
  });
  if (pattern) await start({ port, host }, pattern);
}

export function define(command: Command): void {
  command
    .description('Serves the browser viewer, and prints its address.')
    .argument('[pattern]', 'a file in any format, - for stdin, a built-in name or an apgcode')
    .option('--port <number>', '0 takes a free port (default: 2323, or the next that is free)', integerFlag(0, 65535))
    .option('--host <address>', 'where to listen; 0.0.0.0 lets other machines in (default: 127.0.0.1)');
  addPatternFlags(command).addHelpText('after', EXAMPLES).action(serve);
}
