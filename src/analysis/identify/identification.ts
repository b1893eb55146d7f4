interface Described {
  /** The finding in one line of words. */
  readonly description: string;
}

/** A pattern that comes back as it is now. */
export interface PeriodicIdentification extends Described {
  readonly kind: 'still-life' | 'oscillator' | 'spaceship';
  /** The least number of generations after which it does. */
  readonly period: number;
  /** How far it moves in a period. */
  readonly dx: number;
  readonly dy: number;
  /** A spaceship's speed: `c/4 diagonal`, `2c/5 orthogonal`, `(2,1)c/6`. */
  readonly speed?: string;
  /** Canonical; `ov_…` for a pattern too large to spell out. */
  readonly apgcode: string;
  /** The common name, where it has one. */
  readonly name?: string;
  /** These three are left out for a giant whose every generation was not run. */
  readonly minPopulation?: bigint;
  readonly maxPopulation?: bigint;
  /** How many cells change in a generation, on average. */
  readonly heat?: number;
  /** The least number of generations after which it is itself again, perhaps turned or mirrored. */
  readonly mod?: number;
  /** What all its phases share, as soups are named: `C1`, `D2_+1`, `C4_4`, `D8_1`… */
  readonly symmetry?: string;
  /** Of an oscillator: how many cells are on in only some phases, and how many in all. */
  readonly rotor?: number;
  readonly stator?: number;
  /** The rotor's share of those cells. */
  readonly volatility?: number;
  /** The share of those cells whose own period is the full period. */
  readonly strictVolatility?: number;
  /** The heat for each of those cells. */
  readonly temperature?: number;
  /** It runs the same in just the isotropic rules between these two. */
  readonly minRule?: string;
  readonly maxRule?: string;
  /** The objects that it is made of, counted by apgcode. */
  readonly census?: Readonly<Record<string, number>>;
  /** The common names of those that have one, by apgcode. */
  readonly names?: Readonly<Record<string, string>>;
}

export interface DeathIdentification extends Described {
  readonly kind: 'dies';
  /** The first generation without cells. */
  readonly generation: bigint;
}

/** A pattern that turns into still lifes, oscillators and escaping ships. */
export interface SettlingIdentification extends Described {
  readonly kind: 'settles';
  /** The first generation that holds nothing else. */
  readonly generation: bigint;
  readonly population: bigint;
  /** Counts by apgcode. Left out where the objects are too large, or depend on a grid's edges. */
  readonly census?: Readonly<Record<string, number>>;
  /** The common names of those that have one, by apgcode. */
  readonly names?: Readonly<Record<string, string>>;
}

/** What a growing pattern on the infinite plane is made of, as a search counts it. */
export interface GrowthCensus {
  /** The `yl` code or `zz` class of what grows, unless there are several different ones. */
  readonly apgcode?: string;
  /** Counts by apgcode: what grows, and the objects beside it. */
  readonly census?: Readonly<Record<string, number>>;
  readonly names?: Readonly<Record<string, string>>;
}

/** A gun, a puffer or the like: the population grows by the same number in every period. */
export interface GrowthIdentification extends Described, GrowthCensus {
  readonly kind: 'growth';
  readonly period: number;
  readonly cellsPerPeriod: bigint;
  /** The last generation at which that was checked. */
  readonly generation: bigint;
}

export interface UnknownIdentification extends Described, GrowthCensus {
  readonly kind: 'unknown';
  /** How far it was run. */
  readonly generation: bigint;
  readonly population: bigint;
}

/** What a pattern is, or turns into. Later releases may add kinds, for patterns that are `unknown` today. */
export type Identification =
  PeriodicIdentification | DeathIdentification | SettlingIdentification | GrowthIdentification | UnknownIdentification;
