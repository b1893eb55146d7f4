import { fstatSync, readdirSync, type Stats, statSync } from 'node:fs';
import { join } from 'node:path';
import { isApgcode } from '../formats/apgcode.js';
import { builtInRle } from '../formats/builtins.js';
import { PATTERN_EXTENSION } from '../formats/read.js';
import { withFileErrors } from '../node/files/io.js';

/** Nothing for a path that cannot be looked at: opening it will say why. */
export function statsOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

/**
 * The pattern files directly in a folder, in the order of their names; nothing for any other argument. As in
 * `loadPattern`, a built-in name wins over a folder.
 */
export function filesIn(argument: string): string[] | undefined {
  if (argument === '-' || !statsOf(argument)?.isDirectory() || builtInRle(argument) || isApgcode(argument))
    return undefined;
  // With `> results.csv`, the shell has made that file already.
  const stdout = fstatSync(1);
  const isWanted = (stats?: Stats): boolean =>
    !stats || (stats.isFile() && !(stats.ino === stdout.ino && stats.dev === stdout.dev));
  return withFileErrors('read', argument, () => readdirSync(argument))
    .filter((name) => !name.startsWith('.') && PATTERN_EXTENSION.test(name))
    .sort()
    .map((name) => join(argument, name))
    .filter((path) => isWanted(statsOf(path)));
}
