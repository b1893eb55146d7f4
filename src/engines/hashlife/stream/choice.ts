// Whether the next step is in layers, and how long it is. Costs are counts of HashLife's results, and never times.

/** The first step in layers begins by sorting every ship, which only a long one makes up for. */
const FIRST_EXPONENT = 13;
/** A pattern that gets this far repeats, and HashLife leaps over that by itself. */
const LAST_EXPONENT = 100;
/** Steps lengthen while they cost less than this, or less than that where memory is short. */
const [SLOW_COST, TRIFLING_COST] = [2 ** 21, 2 ** 10];
/** HashLife does this much before the first look for streams, which is also the least that a trial may cost. */
const FIRST_LOOK = 2 ** 17;
/** Where its own steps cost less than that, there is little to gain, and it does this much first. */
const IDLE_LOOK = 32 * FIRST_LOOK;
/** After a look or a trial that comes to nothing, the work done so far has to grow this many times. */
const PATIENCE = 4;
/** A trial waits until HashLife would take at most this many times the work done so far over its generations. */
const STAKE = 10;
/** It also waits while each of HashLife's steps brings the cost of a generation down to this share. */
const LEARNING_SHARE = 0.7;
/** Layers keep the lead while they cost less than this share of what HashLife's last step did, for each generation. */
const WINNING_SHARE = 0.8;

export class StepChoice {
  /** Whether layers are on trial, or have won one. */
  isLayered: boolean;
  private exponent = FIRST_EXPONENT;
  private slowCost = SLOW_COST;
  private spent = 0;
  private nextLook = FIRST_LOOK;
  /** What a generation cost in HashLife's last step. */
  private plainRate = 0;
  private isLearning = false;
  /** Whether the last step was in layers, and so has left the ships sorted. */
  private isSorted = false;

  /** Without `hasStreams`, every step that is long enough is in layers, if it fits in memory. None is below 2^shortest. */
  constructor(
    private readonly shortest: number,
    private readonly sortingDoublings: number,
    private readonly hasStreams?: () => boolean,
  ) {
    this.isLayered = !hasStreams;
  }

  /** The next step is 2^exponent generations in layers, or HashLife's if this is undefined. */
  exponentFor(left: bigint): number | undefined {
    if (!this.isLayered && this.isDue && left >> BigInt(FIRST_EXPONENT) > 1n) {
      this.nextLook = PATIENCE * this.spent;
      this.exponent = FIRST_EXPONENT;
      this.isLayered = this.hasStreams?.() ?? true;
    }
    if (!this.isLayered || this.exponent > LAST_EXPONENT) return undefined;
    let { exponent } = this;
    while (left >> BigInt(exponent) === 0n) exponent--;
    return exponent < this.shortest + (this.isSorted ? 0 : this.sortingDoublings) ? undefined : exponent;
  }

  /** Whether a step in layers may go on, at this cost so far. If not, HashLife takes over. */
  allows(exponent: number, cost: number): boolean {
    if (!this.hasStreams || cost <= Math.max(FIRST_LOOK, WINNING_SHARE * this.plainRate * 2 ** exponent)) return true;
    this.giveUp(cost);
    return false;
  }

  endedPlain(generations: bigint, cost: number): void {
    this.spent += cost;
    this.isSorted = false;
    if (this.isLayered) return;
    const rate = cost / Number(generations);
    this.isLearning = rate < LEARNING_SHARE * this.plainRate;
    this.plainRate = rate;
  }

  endedLayered(exponent: number, cost: number): void {
    this.spent += cost;
    this.isSorted = true;
    if (exponent === this.exponent && cost < this.slowCost) this.exponent += 2 * cost < this.slowCost ? 2 : 1;
  }

  /** After a step that filled the memory at this cost, although it began with a collection. */
  retreatFrom(exponent: number, cost: number): void {
    this.exponent = exponent - 1;
    this.slowCost = Math.max(TRIFLING_COST, cost / 8);
    if (this.exponent < this.shortest + this.sortingDoublings) this.giveUp(cost);
  }

  private get isDue(): boolean {
    const { spent } = this;
    const plainCost = this.plainRate * 2 ** FIRST_EXPONENT;
    const mayPay = plainCost >= FIRST_LOOK || spent >= IDLE_LOOK;
    return !this.isLearning && mayPay && spent >= this.nextLook && plainCost <= STAKE * spent;
  }

  private giveUp(cost: number): void {
    this.spent += cost;
    this.nextLook = PATIENCE * this.spent;
    this.isLayered = false;
  }
}
