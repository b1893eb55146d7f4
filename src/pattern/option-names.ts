// The name of every option in the library. It is one list, since functions hand their options on to each other, and
// programs pass one object to several. The checks do not compile for a type with a name that is missing.
import { LifeError } from '../base/errors.js';
import { quote } from '../base/quote.js';

export const OPTION_NAMES = [
  'anyOrientation',
  'author',
  'backend',
  'background',
  'boundary',
  'cellSize',
  'checkpoint',
  'checkpointEvery',
  'comments',
  'count',
  'density',
  'dropsBlinkingMarks',
  'engine',
  'every',
  'flat',
  'foreground',
  'format',
  'fps',
  'generation',
  'generations',
  'grid',
  'grow',
  'halo',
  'height',
  'host',
  'max',
  'memory',
  'min',
  'mode',
  'name',
  'onBrokenSoup',
  'onFind',
  'onGeneration',
  'onProgress',
  'onResume',
  'onWarning',
  'orientations',
  'pattern',
  'patterns',
  'period',
  'phases',
  'plot',
  'port',
  'random',
  'region',
  'rule',
  'ruleFolders',
  'ruleRange',
  'rules',
  'seed',
  'seeds',
  'series',
  'showGeneration',
  'signal',
  'size',
  'skip',
  'soups',
  'soupsFrom',
  'source',
  'squareCells',
  'states',
  'stopIfStatic',
  'symbols',
  'symmetry',
  'theme',
  'threads',
  'untilStable',
  'width',
  'x',
  'y',
  'zoom',
] as const;

/** Nothing, if all of a type's names are on the list. */
export type Unlisted<T> = {
  [Name in Exclude<keyof T & string, (typeof OPTION_NAMES)[number]> as `add ${Name} to option-names.ts`]: never;
};

let known: ReadonlySet<string> | 'any' | undefined;

/** A misspelt option would otherwise run with the default. */
export function checkOptionNames<T extends object>(options: T & Unlisted<T>): void {
  known ??= new Set(OPTION_NAMES);
  if (known === 'any') return;
  for (const name in options) {
    if (!known.has(name)) throw new LifeError('argument', `unknown option ${quote(name)}`);
  }
}

export function allowAnyOptionName(): void {
  known = 'any';
}
