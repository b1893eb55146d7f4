// Each element has a port of its own to a worker that all share. On it they speak the viewer's protocol, and also:
//
//   element ◀── {figures} ── worker    whenever the pattern starts or comes to rest, with or without a frame
import type { FromWorker, Status } from '../protocol.js';
import type { Script } from '../script/script.js';

export type ElementStatus = Pick<Status, 'generation' | 'population' | 'activity'>;

export type ToElement = FromWorker | { figures: ElementStatus };

/** The attributes that an element's pattern is opened with. */
export interface OpenOptions {
  readonly rule: string | undefined;
  readonly script: string;
}

export interface Opened {
  readonly script: Script;
  /** What opens the pattern in the editor, unless it is too large for a link. */
  readonly fragment: string | undefined;
  /** What the reader of the file had to say. */
  readonly warnings: readonly string[];
}
