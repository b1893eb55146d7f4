// The page owns the camera and the controls; the worker owns the cells. The page calls commands, and asks for frames:
//
//   page ── {id, command, args} ──▶ worker ── {id, result | error} ──▶ page
//   page ── {sight, ready} ───────▶ worker ── {frame} ───────────────▶ page    one frame for each `ready`

import type { Answer, Call } from '../base/calls.js';
import { messageOf } from '../base/errors.js';
import type { Box, Viewport } from '../index.js';
import type { Scheme } from '../view/themes.js';
import type { Camera, CellPosition, View } from './camera.js';
import type { CellShape } from './lattice-view.js';

/** What the page wants to see. */
export interface Sight {
  readonly view: View;
  readonly scheme: Scheme;
  readonly follow: Follow;
}

/** What the camera takes from the pattern. Once the user has zoomed, it is only the place. */
export type Follow = false | 'place' | 'place and zoom';

export type PlayState = 'paused' | 'playing' | 'seeking';

export interface Status {
  readonly name: string | undefined;
  readonly author: string | undefined;
  readonly comments: string;
  /** With its grid suffix. */
  readonly rule: string;
  readonly states: number;
  readonly shape: CellShape;
  /** The colour of empty cells, in a rule with colours of its own. */
  readonly ground: string | undefined;
  /** 0 is unbounded. */
  readonly grid: { readonly width: number; readonly height: number };
  readonly generation: bigint;
  /** The generation that Reset goes to. */
  readonly start: bigint;
  readonly population: bigint;
  readonly bounds: Box | null;
  readonly selection: Box | null;
  /** Tells one opened pattern from another. */
  readonly opening: number;
  /** Goes up with every change other than the passing of time. */
  readonly revision: number;
  /** What Identify has found, in words. */
  readonly identity?: string;
  readonly identifying?: boolean;
  /** Of the oscillator that Identify has found. */
  readonly parts?: Readonly<Record<'rotor' | 'stator', readonly CellPosition[]>>;
  /** The object under the cursor. */
  readonly pointed?: { readonly label: string; readonly box: Box };
  readonly copies?: readonly Box[];
  /** What is being done with objects in the background, in words. */
  readonly task?: string;
  /** Whether the rule has marks, where they can be switched. */
  readonly marks?: 'on' | 'off';
  readonly chosenEngine: string;
  readonly engine: string;
  readonly activity: PlayState;
  /** While seeking, the share of the way that is done. */
  readonly progress: number;
  readonly canUndo: boolean;
  readonly canRedo: boolean;
}

export interface Frame {
  readonly status: Status;
  /** One pixel for each sample of `viewport`, unless it is a picture of `shaped`. */
  readonly image: ImageBitmap;
  /** The view that the image shows, where hexagons or triangles are large enough to have their shapes. */
  readonly shaped?: View;
  readonly viewport: Viewport;
  readonly camera: Camera;
  /** Why the worker chose the camera, if it did. */
  readonly steering: 'command' | 'follow' | undefined;
}

export interface Notice {
  readonly text: string;
  readonly error?: boolean;
  /** It replaces the last notice on this topic. Without text, it only takes that one away. */
  readonly topic?: string;
}

/** Which stored pattern this is, and who saved it last. A camera suits only the cells that it was stored with. */
export interface WorkMark {
  readonly id: string;
  readonly writer: string;
}

export interface Saving {
  readonly work: WorkMark;
  /** Whether leaving now would lose an edit. */
  readonly unsaved: boolean;
  /** Why the last save failed, if it did. */
  readonly problem: string;
}

export type SubworkerRequest = { readonly subworker: number } & (
  | { readonly start: { file: string; name: string } }
  | { readonly message: unknown }
  | { readonly end: true }
);

export interface SubworkerFailure {
  readonly subworker: number;
  readonly reason: string;
}

export type ToWorker = Call | { sight: Sight; ready: boolean };

export type FromWorker =
  | Answer
  | { frame: Frame }
  | { notice: Notice }
  | { saving: Saving }
  | { listChanged: true }
  | { crash: string }
  | SubworkerRequest;

/** Runs `action`, and says in any error what it was about. */
export function about<T>(subject: string, action: () => T): T {
  try {
    return action();
  } catch (cause) {
    throw new Error(`${subject}: ${messageOf(cause)}`, { cause });
  }
}

export const LIST_FORMAT = 'lifekit patterns';

/** Several copies of the viewer may share an origin, so what each stores is filed under its folder. */
export const storageKey = (): string => `lifekit ${new URL('.', location.href).pathname}`;
