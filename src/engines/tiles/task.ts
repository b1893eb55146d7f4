// What the step kernel and its caller share.
import { STAMP } from './layout.js';

/** The words of a task. It fills a cache line, so that threads do not share one. All addresses are in bytes. */
export const TASK = {
  /** The tiles to visit: not none. `LIST_PADDING` more follow, and those that may be visited are tile 0. */
  first: 0,
  end: 1,
  /** Where to list the tiles for the next step. The kernel moves it past them, and may write one word beyond. */
  woken: 2,
  /** Likewise for changed tiles with ghosts or absent readers. The corners that those read are in an entry's low four bits. */
  frontier: 3,
  /** `firstLink` of the step. */
  firstLink: 4,
  /** The offsets in a record of the buffers to read and to write. */
  from: 5,
  to: 6,
  /** How many steps may follow without a return. Only a task that has the whole list can take any. */
  moreSteps: 7,
  /** What to mark woken tiles with: not 0, and tile 0 alone has it. In this place, it makes the task pass for a listed tile. */
  stamp: STAMP,
  /** Where `woken` and `frontier` began. */
  firstWoken: 9,
  firstFrontier: 10,

  // The rest is for those further steps.
  /** The offset of the ring's last buffer. */
  lastBuffer: 11,
  /** Each takes its visits and `STEP_COST` off this, and none starts once it is used up. */
  work: 12,
  /** None starts with this many tiles in the store, or this many bytes in its list. */
  tileLimit: 13,
  listLimit: 14,
  words: 16,
} as const;

/** What a step costs apart from its visits, in visits. */
export const STEP_COST = 4;

/** The kernel follows the links of tiles up to three batches past a list's end. */
export const LIST_PADDING = 12;
