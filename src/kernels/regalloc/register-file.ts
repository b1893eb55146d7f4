import type { Value } from '../ir/program.js';
import type { Lifetime, Memory, Operand } from './lifetimes.js';

/** How one kind of register goes to and from memory. */
export interface Spiller {
  newSlot(): Memory;
  load(register: number, from: Memory): void;
  store(to: Memory, register: number): void;
}

/** A value that is in memory already costs less to evict, as if its next use were this many times farther off. */
const SAVED_BIAS = 3;

/**
 * Hands out one kind of register while the code from one label to the next is written, and when they run out
 * evicts the value that is needed last (Belady's rule). Each step calls `read`, then `temporary`, then `write`.
 */
export class RegisterFile {
  private available: readonly number[] = [];
  private readonly holders: (Lifetime | undefined)[] = [];
  private readonly freeSlots: Memory[] = [];
  /** Bit masks of the registers that the current step uses. */
  private inputs = 0;
  private temporaries = 0;
  private readonly touched: Lifetime[] = [];
  private written: Lifetime | undefined;
  private step = 0;
  private regionEnd = 0;

  constructor(
    private readonly lifetimes: readonly Lifetime[],
    private readonly spiller: Spiller,
  ) {}

  /** Forgets what the registers hold. The region's last step is `end - 1`. */
  startRegion(start: number, end: number, available: readonly number[]): void {
    for (const register of this.available) this.vacate(register);
    this.step = start;
    this.regionEnd = end;
    this.available = available;
  }

  read(value: Value): number {
    const lifetime = this.lifetimes[value.id];
    if (lifetime.pinned !== undefined) return lifetime.pinned;
    if (lifetime.register < 0) {
      this.occupy(this.take(), lifetime);
      this.spiller.load(lifetime.register, lifetime.memory as Memory);
      lifetime.saved = true;
    }
    this.inputs |= 1 << lifetime.register;
    this.touched.push(lifetime);
    return lifetime.register;
  }

  /** Like `read`, but leaves a value in memory unless a free register would spare further loads. */
  readAnywhere(value: Value): Operand {
    const lifetime = this.lifetimes[value.id];
    if (this.inRegister(value) || (!this.isLastRead(value) && this.freeRegister() !== undefined))
      return this.read(value);
    this.touched.push(lifetime);
    return lifetime.memory as Memory;
  }

  inRegister(value: Value): boolean {
    const lifetime = this.lifetimes[value.id];
    return lifetime.pinned !== undefined || lifetime.register >= 0;
  }

  /** Whether the value's register may be overwritten by this step. */
  isLastRead(value: Value): boolean {
    const lifetime = this.lifetimes[value.id];
    return lifetime.pinned === undefined && this.nextRead(lifetime) === Infinity;
  }

  /** A register that is neither an input nor the result. */
  temporary(): number {
    const register = this.take();
    this.temporaries |= 1 << register;
    return register;
  }

  /** Lets the registers read so far be evicted, for a step with more inputs than there are registers. */
  releaseInputs(): void {
    this.inputs = 0;
  }

  /** The result's register. It may be that of an input which is read no more, and is that of `reuse` if it can be. */
  write(value: Value, reuse?: Value): number {
    const lifetime = this.lifetimes[value.id];
    if (lifetime.pinned !== undefined) return lifetime.pinned;
    if (lifetime.register < 0) {
      const isSpent = (input: Lifetime): boolean => input.register >= 0 && this.isLastRead(input.value);
      const spent = this.touched.find((input) => input.value === reuse && isSpent(input)) ?? this.touched.find(isSpent);
      const register = spent ? spent.register : this.take();
      this.vacate(register);
      this.occupy(register, lifetime);
    }
    lifetime.saved = false;
    this.written = lifetime;
    return lifetime.register;
  }

  endStep(): void {
    if (this.written) {
      if (this.written.crossesLabel) this.save(this.written);
      this.touched.push(this.written);
    }
    for (const lifetime of this.touched) {
      if (this.nextRead(lifetime) !== Infinity) continue;
      if (lifetime.register >= 0) this.vacate(lifetime.register);
      if (lifetime.memory && 'base' in lifetime.memory && !lifetime.crossesLabel) {
        this.freeSlots.push(lifetime.memory);
        lifetime.memory = undefined;
      }
    }
    this.touched.length = 0;
    this.written = undefined;
    this.inputs = this.temporaries = 0;
    this.step++;
  }

  /** The next step of this region that reads the value, after the current one. */
  private nextRead(lifetime: Lifetime): number {
    const { reads } = lifetime;
    while (lifetime.readsDone < reads.length && reads[lifetime.readsDone] <= this.step) lifetime.readsDone++;
    return lifetime.readsDone < reads.length && reads[lifetime.readsDone] < this.regionEnd
      ? reads[lifetime.readsDone]
      : Infinity;
  }

  private isLocked(register: number): boolean {
    return (
      (((this.inputs | this.temporaries) >>> register) & 1) === 1 ||
      (!!this.written && this.holders[register] === this.written)
    );
  }

  private freeRegister(): number | undefined {
    for (const register of this.available) if (!this.holders[register] && !this.isLocked(register)) return register;
    return undefined;
  }

  private take(): number {
    const free = this.freeRegister();
    if (free !== undefined) return free;
    let victim: Lifetime | undefined;
    let farthest = -1;
    for (const register of this.available) {
      const holder = this.holders[register];
      if (!holder || this.isLocked(register)) continue;
      // A value that this very step has yet to read looks unused to `nextRead`, but has to be saved all the same.
      const distance = (this.nextRead(holder) - this.step) * (holder.saved ? SAVED_BIAS : 1);
      if (distance > farthest) [victim, farthest] = [holder, distance];
    }
    if (!victim) throw new Error('a step needs more registers than there are');
    const { register } = victim;
    if (!victim.saved) this.save(victim);
    this.vacate(register);
    return register;
  }

  private save(lifetime: Lifetime): void {
    // A value that crosses labels may be live around a loop, so it takes no slot that others have used.
    lifetime.memory ??= (lifetime.crossesLabel ? undefined : this.freeSlots.pop()) ?? this.spiller.newSlot();
    this.spiller.store(lifetime.memory, lifetime.register);
    lifetime.saved = true;
  }

  private occupy(register: number, lifetime: Lifetime): void {
    this.holders[register] = lifetime;
    lifetime.register = register;
  }

  private vacate(register: number): void {
    const holder = this.holders[register];
    if (holder) holder.register = -1;
    this.holders[register] = undefined;
  }
}
