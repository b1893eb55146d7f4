import { LifeError } from '../base/errors.js';
import { checkOptionsObject } from '../pattern/arguments.js';
import { parseSpace } from '../pattern/space.js';
import { isotropicRuleName, isPlainIsotropic } from '../rule/circuit/isotropic.js';
import type { CircuitRule } from '../rule/circuit/rule.js';
import { randomPattern } from './random.js';

export interface RandomRuleOptions {
  /** Its births and survivals are all kept. The default is `B/S`. */
  readonly min?: string;
  /** Only its births and survivals are taken. The default is all but B0. */
  readonly max?: string;
  /** Any text or number. The default is 1. */
  readonly seed?: string | number | bigint;
}

/** Hensel's notation has 51 births and 51 survivals. */
const TRANSITIONS = 102;

function limitFrom(text: string): CircuitRule {
  const { rule, grid } = parseSpace(text);
  if (isPlainIsotropic(rule) && grid.kind === 'infinite') return rule;
  throw new LifeError('argument', `min and max have to be isotropic B/S rules without B0 or a grid, unlike ${text}`);
}

/** An isotropic rule between two others. Each transition that `max` has and `min` lacks is taken half the time. */
export function randomRule(options: RandomRuleOptions = {}): string {
  checkOptionsObject(options);
  const [min, max] = [options.min ?? 'B/S', options.max ?? 'B12345678/S012345678'].map(limitFrom);
  if (min.states !== max.states) throw new LifeError('argument', 'min and max have to have the same number of states');
  if (min.phases[0].some((lives, cells) => lives > max.phases[0][cells]))
    throw new LifeError(
      'argument',
      `no rule lies between ${min.name} and ${max.name}: min has a transition that max lacks`,
    );
  const coins = randomPattern({ width: TRANSITIONS, height: 1, seed: options.seed });
  let tossed = 0;
  return isotropicRuleName(([cells]) => (coins.get(tossed++, 0) ? max : min).phases[0][cells] === 1, min.states);
}
