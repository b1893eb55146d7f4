import { sortedCensus } from '../analysis/objects/census.js';
import { commonName } from '../analysis/objects/names.js';
import { parseRule } from '../rule/parse.js';
import type { SearchJob } from './job.js';
import type { Tally } from './tally.js';

/** What a search found. It is plain JSON data, and depends on the seed, the rule and the number of soups alone. */
export interface SearchResult {
  readonly seed: string;
  readonly rule: string;
  /** The census covers the soups numbered from 0 to one less than this. */
  readonly soups: number;
  /** The sum of the census. */
  readonly objects: number;
  /** How many of each object, by apgcode, the commonest first. */
  readonly census: Readonly<Record<string, number>>;
  /** The common names of those objects that have one. */
  readonly names: Readonly<Record<string, string>>;
  /** For each object, the numbers of the first few soups that left it. */
  readonly samples: Readonly<Record<string, readonly number[]>>;
  /** The soups that took longest to settle, and roughly how long. */
  readonly longLived: readonly { readonly soup: number; readonly generations: number }[];
  /** How many soups were cut off, and the numbers of the first hundred. They add nothing to the census. */
  readonly unclassified: { readonly count: number; readonly soups: readonly number[] };
}

/** @internal */
export function resultOf({ seed, rule }: SearchJob, tally: Tally): SearchResult {
  const census = sortedCensus(Object.entries(tally.objects).map(([apgcode, { count }]) => [apgcode, count]));
  const apgcodes = Object.keys(census);
  const named = apgcodes.map((apgcode) => [apgcode, commonName(apgcode, parseRule(rule))]);
  return {
    seed,
    rule,
    soups: tally.soups,
    objects: Object.values(census).reduce((sum, count) => sum + count, 0),
    census,
    names: Object.fromEntries(named.filter(([, name]) => name)),
    samples: Object.fromEntries(apgcodes.map((apgcode) => [apgcode, tally.objects[apgcode].soups])),
    longLived: tally.longLived,
    unclassified: tally.unclassified,
  };
}
