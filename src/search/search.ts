import { LifeError } from '../base/errors.js';
import { type EngineOptions, settingsFrom } from '../engines/settings.js';
import type { RuleInfo } from '../pattern/space.js';
import type { RuleOptions } from '../rule/find.js';
import { Batches } from './batches.js';
import { searchBatches } from './driver.js';
import { type SearchJob, searchableRule } from './job.js';
import { resultOf, type SearchResult } from './result.js';

/** Which soups are meant. */
export interface SoupOptions {
  /** Any text or number. The default is 1. The same seed gives the same soups as it does in apgsearch. */
  readonly seed?: string | number | bigint;
  /** Any isotropic two-state rule. The default is B3/S23. */
  readonly rule?: string | RuleInfo;
}

export interface SearchOptions extends SoupOptions, RuleOptions, Pick<EngineOptions, 'backend' | 'threads'> {
  /** How many soups to run. The default is 100,000. */
  readonly soups?: number | bigint;
  /** Ends the search early. It then gives the census of the soups that are done. */
  readonly signal?: AbortSignal;
  /** Hears how many soups are done, many times a second. */
  readonly onProgress?: (progress: { readonly soups: number }) => void;
}

/** @internal */
export const DEFAULT_SOUPS = 100_000;

/** @internal */
export function wholeNumber(what: string, value: number | bigint): number {
  const number = typeof value === 'bigint' ? Number(value) : value;
  if (Number.isSafeInteger(number) && number >= 0) return number;
  throw new LifeError('argument', `${what} has to be a whole number from 0 to 2^53 - 1, not ${String(value)}`);
}

/** @internal Checks the options, and fills in the defaults. */
export function soupsFrom({ seed = 1, rule = 'B3/S23', rules }: SoupOptions & RuleOptions): {
  seed: string;
  rule: string;
} {
  if (!['string', 'number', 'bigint'].includes(typeof seed))
    throw new LifeError('argument', 'a seed has to be text or a number');
  return { seed: String(seed), rule: searchableRule(rule, { rules }).name };
}

/** @internal Checks the options, and fills in the defaults. */
export function planSearch(options: SearchOptions): { job: SearchJob; soups: number; threads: number } {
  const { backend, threads } = settingsFrom({ backend: options.backend, threads: options.threads });
  const soups = wholeNumber('the number of soups', options.soups ?? DEFAULT_SOUPS);
  // A thread takes as long to start as some thousand soups take to run.
  const worthStarting = Math.min(threads, Math.ceil(soups / 1000) || 1);
  return { job: { ...soupsFrom(options), backend: backend.name }, soups, threads: worthStarting };
}

/**
 * Runs random 16×16 soups until they settle, and counts the objects that they leave. It uses all threads in Node,
 * and the calling thread in a browser. A rule in which most soups explode is refused with a `limit` error.
 */
export async function searchSoups(options: SearchOptions = {}): Promise<SearchResult> {
  const { job, soups, threads } = planSearch(options);
  const batches = new Batches(soups, threads, (tally) => options.onProgress?.({ soups: tally.soups }));
  await searchBatches(job, threads, batches, options.signal);
  return resultOf(job, batches.tally);
}
