import { md5 } from '../analysis/growth/linear.js';
import { LifeError } from '../base/errors.js';
import { haulSamples, type SearchResult } from './result.js';

/** apgsearch's spelling: `b3s23`, `b2s34h`, `g4b2s345`. */
function haulRule(rule: string): string {
  const [, births, survivals, states, grid] = /^B([^/]*)\/S([^/A-Z]*)(?:\/C(\d+))?([HV]?)$/.exec(rule) ?? [];
  if (births === undefined) return rule;
  return `${states ? `g${states}` : ''}b${births}s${survivals}${grid.toLowerCase()}`;
}

/** @internal */
export function checkHaulSeed(seed: string): void {
  if (/[\r\n]/.test(seed)) throw new LifeError('argument', 'a haul cannot hold a seed with a line break');
}

/** A search's census as the text that apgsearch writes. */
export async function writeHaul(result: SearchResult): Promise<string> {
  const { seed, census } = result;
  checkHaulSeed(seed);
  const apgcodes = Object.keys(census);
  return [
    '@VERSION lifekit',
    `@MD5 ${await md5(seed)}`,
    `@ROOT ${seed}`,
    `@RULE ${haulRule(result.rule)}`,
    `@SYMMETRY ${result.symmetry}`,
    `@NUM_SOUPS ${result.soups}`,
    `@NUM_OBJECTS ${result.objects}`,
    '',
    '@CENSUS TABLE',
    ...apgcodes.map((apgcode) => `${apgcode} ${census[apgcode]}`),
    '',
    '@SAMPLE_SOUPIDS',
    ...apgcodes.map((apgcode) => [apgcode, ...haulSamples(result, apgcode)].join(' ')),
    '',
  ].join('\n');
}
