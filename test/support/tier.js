const wide = import.meta.env.MODE === 'wide';

/** How far the property suites go: `npm run test:wide` further than `npm test`. The variables override both. */
export const tier = {
  wide,
  rulesPerFamily: Number(process.env.LIFEKIT_TRIALS ?? (wide ? 3 : 1)),
  // The wide tier draws other rules than the plain one, which CI runs too.
  firstSeed: 1000 * Number(process.env.LIFEKIT_SEED ?? (wide ? 2 : 1)),
};
