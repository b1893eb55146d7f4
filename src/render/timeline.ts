// Which generations a picture covers, and running a pattern through them.

import { Evolution } from '../analysis/evolution.js';
import { returning } from '../analysis/recurrence.js';
import { maxBig, minBig } from '../base/box.js';
import type { EngineOptions } from '../engines/settings.js';
import { settingsFrom } from '../engines/settings.js';
import { LONGEST_OBJECT_PERIOD } from '../objects/orbit.js';
import type { Motion } from '../objects/track.js';
import type { Pattern } from '../pattern/pattern.js';
import type { RunOptions } from '../universe/simulation.js';
import { Universe } from '../universe/universe.js';

export interface Running extends EngineOptions, Pick<RunOptions, 'signal' | 'onProgress'> {}

/** How long a pattern is still shown once it has settled. */
const EPILOGUE = 20n;

/** Yields a universe at the pattern's generation, after every `stride` more, and last after `span`. */
export async function* runThrough(
  start: Pattern,
  span: bigint,
  stride: bigint,
  { signal, onProgress, engine, backend, threads, memory }: Running,
): AsyncGenerator<Universe> {
  const universe = Universe.from(start, { engine, backend, threads, memory });
  const target = start.generation + span;
  const report = (): void => onProgress?.({ generation: universe.generation, target });
  try {
    yield universe;
    while (universe.generation < target) {
      await universe.run(minBig(stride, target - universe.generation), { signal, onProgress: report });
      yield universe;
    }
  } finally {
    universe.dispose();
  }
}

/** Hands `use` the pattern as it is some generations on, without copying it out of the engine. */
export async function later<T>(
  start: Pattern,
  span: bigint,
  running: Running,
  use: (universe: Universe) => T,
): Promise<T> {
  let result: T | undefined;
  for await (const universe of runThrough(start, span, span, running)) {
    if (universe.generation === start.generation + span) result = use(universe);
  }
  return result as T;
}

/**
 * Looks for the pattern's very first state, as a seamless loop needs, rather than for a cycle that it settles into.
 * With `moving`, it may come back somewhere else.
 */
export function findLoop(start: Pattern, moving: boolean, running: Running): Promise<Motion | undefined> {
  const { space, generation } = start.data;
  const { engine: name, ...resources } = settingsFrom(running);
  const target = generation + BigInt(LONGEST_OBJECT_PERIOD);
  const evolution = new Evolution(start.data, { ...space, ...resources }, name, {
    signal: running.signal,
    onProgress: (progress) => running.onProgress?.({ ...progress, target }),
  });
  return evolution.withEngine(start.data, 1n, (engine) => evolution.complete(returning(space, engine, moving), engine));
}

/** How many generations, up to `most`, are worth showing: until a little after the pattern has settled. */
export async function activeSpan(start: Pattern, most: bigint, running: Running): Promise<bigint> {
  const { signal, onProgress, engine, backend, threads, memory } = running;
  const universe = Universe.from(start, { engine, backend, threads, memory });
  try {
    const { generation, stable } = await universe.run(most, { signal, onProgress, untilStable: true });
    return minBig(most, generation - start.generation + maxBig(EPILOGUE, 2n * BigInt(stable?.period ?? 0)));
  } finally {
    universe.dispose();
  }
}
