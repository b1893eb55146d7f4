import { inputsOf } from '../ir/operands.js';
import { PARAMETER_COUNT, type Program, type Statement, type Value } from '../ir/program.js';

/** The JavaScript interface of WebAssembly refuses a function with more. */
const MOST_LOCALS = 50_000;

/** Each value's number among the locals of its kind, and how many of each kind there are. Parameters come first. */
export interface Locals {
  readonly numbers: readonly number[];
  readonly counts: Readonly<Record<Value['kind'], number>>;
}

const blocksOf = (s: Statement): Statement[][] =>
  s.op === 'if' ? [s.whenTrue, s.whenFalse] : s.op === 'loop' ? [s.body] : [];

/** For each statement, the values that are needed no more after it. A value lives in the block that made it. */
function lastUses(body: readonly Statement[]): Map<Statement, Value[]> {
  const depths = new Map<Value, number>();
  const last = new Map<Value, Statement>();
  const path: Statement[] = [];
  const visit = (s: Statement): void => {
    path.push(s);
    if ('out' in s && !depths.has(s.out)) depths.set(s.out, path.length - 1);
    for (const value of 'out' in s ? [s.out, ...inputsOf(s)] : inputsOf(s))
      if (typeof value !== 'number' && value.id >= PARAMETER_COUNT) last.set(value, path[depths.get(value) as number]);
    for (const block of blocksOf(s)) block.forEach(visit);
    path.pop();
  };
  body.forEach(visit);
  const ends = new Map<Statement, Value[]>();
  for (const [value, s] of last) ends.set(s, [...(ends.get(s) ?? []), value]);
  return ends;
}

function sharedLocals({ body }: Program): Locals {
  const ends = lastUses(body);
  const numbers = Array.from({ length: PARAMETER_COUNT }, (_, id) => id);
  const counts = { scalar: PARAMETER_COUNT, vector: 0 };
  const free: Record<Value['kind'], number[]> = { scalar: [], vector: [] };
  const visit = (s: Statement): void => {
    if ('out' in s) numbers[s.out.id] ??= free[s.out.kind].pop() ?? counts[s.out.kind]++;
    for (const block of blocksOf(s)) block.forEach(visit);
    for (const { kind, id } of ends.get(s) ?? []) free[kind].push(numbers[id]);
  };
  body.forEach(visit);
  return { numbers, counts };
}

/** Every value has a local of its own, unless that would be too many: in a large circuit, or with a copy for each of many threads. */
export function localsFor(program: Program, blocks: number): Locals {
  const counts = { scalar: 0, vector: 0 };
  const numbers = program.values.map(({ kind }) => counts[kind]++);
  return counts.scalar + blocks * counts.vector <= MOST_LOCALS ? { numbers, counts } : sharedLocals(program);
}
