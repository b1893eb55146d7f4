// A checkpoint is a body of pattern files, behind a statement that their readers take for a comment:
//
//     P4                                        or [M2], or nothing where there are no cells
//     # lifekit checkpoint 1 CHECK {"job":…}    the version, a digest of the JSON, and the JSON
//     # BODY                                    the body's own first line ends this comment
//     NOTES                                     JSON, for a search or for --until-stable
//
// Version 2 adds a body of RLE (see pieces.ts), whose first line is its #CXRLE. The others are still written as version 1.
import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import { LifeError } from '../base/errors.js';
import type { ReadRaster } from '../formats/pbm/cells.js';
import { printable } from '../formats/stream/bytes.js';
import { HeldFile } from '../platform/node/files/held.js';
import { checkWritable, descriptorNamed, readInto, removeDrafts, withFileErrors } from '../platform/node/files/io.js';
import { type Team, type WriteAt, writeTogether } from './team.js';

const VERSIONS = { pbm: 1, macrocell: 1, none: 1, rle: 2 } as const;
const FIRST_LINES = { pbm: 'P4\n', macrocell: '[M2]\n', none: '' } as const;
const STATEMENT = /^(P4\n|\[M2\]\n|#CXRLE .*\n|)# lifekit checkpoint (\d+) (?:(\w+) (.*)\n# )?/;
const HEAD_BYTES = 2 ** 20;
const DIGEST_LENGTH = 16;

export type BodyKind = keyof typeof VERSIONS;

/** All that decides a job's result, under names that users can read. */
export type JobIdentity = Readonly<Record<string, string | boolean>>;

/** The one part of a job that may grow, as the cells on the way there stay the same. */
export const LAST_GENERATION = 'last generation';

/**
 * Rises when a command line comes to mean another job. A checkpoint is resumed as a job of its own edition or a later
 * one, never of an earlier. One that states none is of the first.
 */
export const EDITION = 'edition';

export interface CheckpointHead {
  readonly job: JobIdentity;
  /** The generation of each set of cells in the body. */
  readonly generations: readonly string[];
  readonly body: string;
  readonly notes: string;
  readonly notesBytes: number;
}

export interface Contents {
  readonly kind: BodyKind;
  /** Of RLE. */
  readonly firstLine?: string;
  readonly generations: readonly bigint[];
  /** JSON data, in which there may be bigints too. */
  readonly notes?: unknown;
  /** Writes this process's pieces of the body, and gives the length and digest of the whole. */
  writeBody(writeAt: WriteAt): { bytes: number; digest: string };
}

/** A checkpoint of the right job. All but its body has been checked. */
export interface Saved extends Omit<Contents, 'writeBody'> {
  readonly bodyBytes: number;
  readonly bodyDigest: string;
  readonly readBody: ReadRaster;
}

export const finishDigest = (hash: ReturnType<typeof createHash>): string => hash.digest('hex').slice(0, DIGEST_LENGTH);

export const digestOf = (data: string | Uint8Array): string => finishDigest(createHash('sha256').update(data));

const encodeBigint = (_key: string, value: unknown): unknown =>
  typeof value === 'bigint' ? { bigint: String(value) } : value;

const decodeBigint = (_key: string, value: { bigint?: string } | null): unknown =>
  typeof value?.bigint === 'string' ? BigInt(value.bigint) : value;

/** In ASCII, so that a byte is a character. */
const asciiJson = (value: unknown): string =>
  JSON.stringify(value).replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

export class CheckpointFile {
  constructor(
    private readonly path: string,
    private readonly job: JobIdentity,
    private readonly team: Team,
    /** Whether a part of the job that differs is only spelt as an earlier release did. */
    private readonly isFormer?: (name: string, stored: string | boolean) => boolean,
  ) {}

  /** Undefined if there is no such file yet. */
  open(): Saved | undefined {
    const { path, team } = this;
    if (!team.share(team.rank === 0 && this.exists())) return undefined;
    const file = withFileErrors('read', path, () => new HeldFile(path));
    const read: ReadRaster = (offset, into) => {
      if (withFileErrors('read', path, () => readInto(file.descriptor, into, offset)) < into.length)
        throw this.damaged();
    };
    return this.readFrom(read, file.size);
  }

  /** Removes what killed saves have left beside the file. */
  tidy(): void {
    if (this.team.rank === 0) removeDrafts(this.path);
  }

  save({ kind, firstLine, generations, notes, writeBody }: Contents, team: Team = this.team): void {
    const notesText = Buffer.from(team.rank === 0 ? (JSON.stringify(notes, encodeBigint) ?? '') : '');
    const headFor = (body: string): Buffer => {
      const rest = { generations: generations.map(String), notes: digestOf(notesText), notesBytes: notesText.length };
      const json = asciiJson({ job: this.job, body, ...rest } satisfies CheckpointHead);
      return Buffer.from(
        `${kind === 'rle' ? firstLine : FIRST_LINES[kind]}# lifekit checkpoint ${VERSIONS[kind]} ${digestOf(json)} ${json}\n# `,
      );
    };
    const headBytes = team.share(headFor(digestOf('')).length);
    writeTogether(team, this.path, (writeAt) => {
      const { bytes, digest } = writeBody((offset, piece) => writeAt(headBytes + offset, piece));
      if (team.rank > 0) return;
      writeAt(headBytes + bytes, notesText);
      writeAt(0, headFor(digest));
    });
  }

  damaged(): LifeError {
    return this.refusal('is a damaged checkpoint; remove it to start again');
  }

  private refusal(fault: string): LifeError {
    return new LifeError('file', printable(`${this.path} ${fault}`));
  }

  private exists(): boolean {
    const { path } = this;
    checkWritable(path);
    const stats = statSync(path, { throwIfNoEntry: false });
    if (descriptorNamed(path) !== undefined || stats?.isFile() === false)
      throw this.refusal('cannot be a checkpoint, as it is not a regular file');
    return stats !== undefined;
  }

  private readFrom(read: ReadRaster, size: number): Saved {
    const head = Buffer.alloc(Math.min(size, HEAD_BYTES));
    read(0, head);
    const [whole, firstLine, version, check, json] = STATEMENT.exec(head.toString('latin1')) ?? [];
    if (!whole) throw this.refusal('is not a lifekit checkpoint, or is damaged; name another file, or remove it');
    if (Number(version) > VERSIONS.rle)
      throw this.refusal(`is a checkpoint in format ${version}, and this lifekit reads formats up to ${VERSIONS.rle}`);
    const kind =
      (Object.keys(FIRST_LINES) as (keyof typeof FIRST_LINES)[]).find((each) => FIRST_LINES[each] === firstLine) ??
      'rle';
    // No digest covers the first line, but the body repeats it.
    const repeated = head.toString('latin1', whole.length, whole.length + firstLine.length);
    if (version !== String(VERSIONS[kind]) || (kind === 'rle' && repeated !== firstLine)) throw this.damaged();
    if (json === undefined || check !== digestOf(json)) throw this.damaged();
    const statement: CheckpointHead = JSON.parse(json);
    this.requireSameJob(statement.job);

    const bodyBytes = size - whole.length - statement.notesBytes;
    if (bodyBytes < 0) throw this.damaged();
    const notes = Buffer.alloc(statement.notesBytes);
    read(size - notes.length, notes);
    if (digestOf(notes) !== statement.notes) throw this.damaged();
    return {
      kind,
      generations: statement.generations.map(BigInt),
      notes: notes.length > 0 ? JSON.parse(notes.toString(), decodeBigint) : undefined,
      bodyBytes,
      bodyDigest: statement.body,
      readBody: (offset, into) => read(whole.length + offset, into),
    };
  }

  private requireSameJob(saved: JobIdentity): void {
    const goesFurther = (name: string): boolean =>
      (name === LAST_GENERATION || name === EDITION) && BigInt(this.job[name]) >= BigInt(saved[name] ?? 1);
    const key = Object.keys(this.job).find(
      (name) => this.job[name] !== saved[name] && !goesFurther(name) && !this.isFormer?.(name, saved[name]),
    );
    if (key === undefined) return;
    const [was, is] = [saved, this.job].map((job) => String(job[key]).slice(0, 60));
    throw this.refusal(`is a checkpoint of another job (${key}: ${was}, not ${is}); name another file, or remove it`);
  }
}
