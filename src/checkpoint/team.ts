import { constants, fsyncSync, openSync, writeSync } from 'node:fs';
import { resolve } from 'node:path';
import { LifeError } from '../base/errors.js';
import { printable } from '../formats/stream/bytes.js';
import { codeOf, using, withFileErrors, writeAtomically } from '../platform/node/files/io.js';
import type { Window } from '../quadtree/quadtree.js';
import { type Grid, gridBox } from '../topology/grid.js';

/** The processes that share a job. All of them make the same calls, in the same order. */
export interface Team {
  readonly rank: number;
  readonly size: number;
  /** Returns once every process has called it. */
  meet(): void;
  /** Does the work so that it fails on all processes or on none. */
  together<T>(work: () => T): T;
  /** Rank 0's value, which has to be plain data. */
  share<T>(value: T): T;
  /** Likewise each process's value, on rank 0. The others get none. */
  gather<T>(value: T): T[];
  /** Each number, added up over the processes. */
  sum(values: readonly number[]): number[];
}

export const ALONE: Team = {
  rank: 0,
  size: 1,
  meet(): void {},
  together: <T>(work: () => T): T => work(),
  share: <T>(value: T): T => value,
  gather: <T>(value: T): T[] => [value],
  sum: (values: readonly number[]): number[] => [...values],
};

/** A rank's rows of a grid. They differ in number by one at most, and where ranks outnumber rows, the last have none. */
export function rowsOfRank(height: number, rank: number, size: number): { top: number; rows: number } {
  const busy = Math.min(height, size);
  const [top, end] = [rank, rank + 1].map((index) => Math.floor((height * Math.min(index, busy)) / busy));
  return { top, rows: end - top };
}

/** This process's rows of a finite grid. */
export function ownWindow(grid: Grid, { rank, size }: Pick<Team, 'rank' | 'size'>): Window {
  const { top, rows } = rowsOfRank(grid.height, rank, size);
  const { x, y } = gridBox(grid);
  return { x, y: y + BigInt(top), width: grid.width, height: rows };
}

/** Puts bytes at an offset in a file. */
export type WriteAt = (offset: number, bytes: Uint8Array) => void;

export function writerOf(descriptor: number): WriteAt {
  return (offset: number, bytes: Uint8Array): void => {
    for (let at = 0; at < bytes.length; ) at += writeSync(descriptor, bytes, at, bytes.length - at, offset + at);
  };
}

/**
 * Linux's NFS client widens a cached write to the whole page, and so may put stale bytes over a neighbour's rows.
 * It never widens a synchronous one (`nfs_can_extend_write`).
 */
const SHARED_WRITING = constants.O_WRONLY | constants.O_DSYNC;

function joinDraft(draft: string, path: string, write: (writeAt: WriteAt) => void): void {
  let descriptor: number;
  try {
    descriptor = openSync(draft, SHARED_WRITING);
  } catch (cause) {
    if (codeOf(cause) !== 'ENOENT') throw cause;
    throw new LifeError('file', `cannot write ${printable(path)}: it has to be in a folder that all ranks share`);
  }
  using(descriptor, () => {
    write(writerOf(descriptor));
    fsyncSync(descriptor);
  });
}

/** Every process writes its own pieces of one regular file, which replaces the earlier one only when all have. */
export function writeTogether(team: Team, path: string, write: (writeAt: WriteAt) => void): void {
  if (team.rank === 0) {
    writeAtomically(path, (_sink, draft) => {
      if (!draft) throw new LifeError('file', `cannot write ${printable(path)}: it is not a regular file`);
      team.share(resolve(draft.path));
      if (team.size > 1) joinDraft(draft.path, path, write);
      else write(writerOf(draft.descriptor));
      team.meet();
    });
  } else {
    withFileErrors('write', path, () => joinDraft(team.share(''), path, write));
    team.meet();
  }
  team.meet();
}
