import { readCircuitRule } from './circuit/index.js';
import { readMarkedRule } from './marked/index.js';
import { readRangeRule } from './range/index.js';
import { readTableRule } from './table/index.js';

/**
 * A reader for each family, in the order in which they are tried. It takes a text without spaces or a grid, and gives
 * nothing when that is not in its notation.
 */
export const FAMILIES = [readRangeRule, readMarkedRule, readCircuitRule, readTableRule] as const;

/** A rule of any family. Its `family` tells which. */
export type Rule = NonNullable<ReturnType<(typeof FAMILIES)[number]>>;
