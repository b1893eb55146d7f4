import { inputsOf } from '../ir/operands.js';
import { PARAMETER_COUNT, type Value } from '../ir/program.js';
import type { FlatProgram, FlatStatement } from './flatten.js';

/** `base + index * scale + offset`, or, with a label, the place of that label. */
export type Memory =
  | { readonly base: number; readonly index?: number; readonly scale?: 1 | 4; readonly offset: number }
  | { readonly label: number };

/** A register's number, or a place in memory. */
export type Operand = number | Memory;

/** Where in the flat program a value lives, and where in the machine. */
export interface Lifetime {
  readonly value: Value;
  /** The steps that read it, in order. */
  readonly reads: number[];
  writes: number;
  start: number;
  end: number;
  weight: number;
  /** Whether it lives across a label. Such a value has one fixed home: `pinned`, or else `memory`. */
  crossesLabel: boolean;
  pinned: number | undefined;
  memory: Memory | undefined;
  /** The register that holds it now, or -1. */
  register: number;
  /** Whether `memory` is up to date. */
  saved: boolean;
  /** How many of `reads` lie behind. */
  readsDone: number;
}

function inputsOfStep(step: FlatStatement): (Value | number)[] {
  if (step.op === 'label') return [];
  if (step.op === 'jump') return step.condition ? [step.condition.left, step.condition.right] : [];
  return inputsOf(step);
}

export function findLifetimes(values: readonly Value[], { steps, weights, loops }: FlatProgram): Lifetime[] {
  const lifetimes = values.map(
    (value): Lifetime => ({
      value,
      reads: [],
      writes: 0,
      start: -1,
      end: -1,
      weight: 0,
      crossesLabel: value.id < PARAMETER_COUNT,
      pinned: undefined,
      memory: undefined,
      register: -1,
      saved: false,
      readsDone: 0,
    }),
  );
  let lastLabel = -1;
  const touch = (lifetime: Lifetime, index: number): void => {
    if (lifetime.end < 0 && !lifetime.crossesLabel) lifetime.start = index;
    lifetime.end = index;
    lifetime.weight += weights[index];
    lifetime.crossesLabel ||= lifetime.start < lastLabel;
  };
  steps.forEach((step, index) => {
    if (step.op === 'label') lastLabel = index;
    for (const input of inputsOfStep(step)) {
      if (typeof input === 'number') continue;
      lifetimes[input.id].reads.push(index);
      touch(lifetimes[input.id], index);
    }
    if (!('out' in step)) return;
    lifetimes[step.out.id].writes++;
    touch(lifetimes[step.out.id], index);
  });
  for (const lifetime of lifetimes) {
    if (!lifetime.crossesLabel) continue;
    for (const { start, end } of loops) {
      if (lifetime.start < start && lifetime.end >= start) lifetime.end = Math.max(lifetime.end, end);
    }
  }
  return lifetimes;
}

/** A vector is pinned only if it lives for fewer steps than this, since longer code may need every register. */
const SHORT_LIFE = 160;

const isWorthPinning = ({ value, crossesLabel, weight, writes, start, end }: Lifetime): boolean =>
  crossesLabel && weight > 0 && (value.kind === 'scalar' || (writes > 1 && end - start < SHORT_LIFE));

/** Gives the most used values of a kind that cross labels a register each, for as long as they live. Returns those. */
export function pin(lifetimes: readonly Lifetime[], kind: Value['kind'], registers: readonly number[]): Lifetime[] {
  const pinned: Lifetime[] = [];
  const candidates = lifetimes.filter((each) => each.value.kind === kind && isWorthPinning(each));
  for (const lifetime of candidates.sort((a, b) => b.weight - a.weight)) {
    const overlapping = pinned.filter((other) => other.start <= lifetime.end && lifetime.start <= other.end);
    lifetime.pinned = registers.find((register) => overlapping.every((other) => other.pinned !== register));
    if (lifetime.pinned !== undefined) pinned.push(lifetime);
  }
  return pinned;
}
