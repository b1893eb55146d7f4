// The name of every option in the library. It is one list, since functions hand their options on to each other, and
// programs pass one object to several. The checks do not compile for a type with a name that is missing.

const NAMES = [
  'anyOrientation',
  'author',
  'backend',
  'background',
  'boundary',
  'cellSize',
  'checkpoint',
  'checkpointEvery',
  'comments',
  'density',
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
  'period',
  'phases',
  'plot',
  'port',
  'region',
  'rule',
  'ruleFolders',
  'rules',
  'seed',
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
  'threads',
  'untilStable',
  'width',
  'x',
  'y',
  'zoom',
] as const;

/** Nothing, if all of a type's names are on the list. */
export type Listed<T> = {
  [Name in Exclude<keyof T & string, (typeof NAMES)[number]> as `add ${Name} to option-names.ts`]: never;
};

/** Bounds the warnings, should data be passed as options. */
let warningsLeft = 10;
const known = new Set<string>(NAMES);

/** Warns once of a name that no function takes. It does not throw, since such programs used to run. */
export function warnOfUnknownOptions<T extends object>(options: T & Listed<T>): void {
  for (const name in options) {
    if (known.has(name) || warningsLeft === 0) continue;
    known.add(name);
    warningsLeft--;
    console.warn(`lifekit: the unknown option ${JSON.stringify(name)} is ignored`);
  }
}

export function allowAnyOptionName(): void {
  warningsLeft = 0;
}
