/** How much work makes a slower start worth while. Tests lower them to meet every path early. */
export const THRESHOLDS = {
  /** The generations that a search for the first repeat remembers. */
  epoch: 2 ** 22,
  // A thread costs its process some 15 ms, and helps only 30 ms later. So no engine starts one for less than 40 ms of work.
  /** Gates on single cells, done and asked for, before `dense` starts threads. */
  denseThreads: 2 ** 37,
  /** Likewise the cells of an ensemble. */
  ensembleThreads: 2 ** 30,
  /** Gates on single cells that an ensemble spends on one rule as masks, before it compiles the rule. */
  compiledLanes: 2 ** 37,
  /** Cells computed before the byte grid starts threads, and the fewest of a generation that it shares. */
  byteThreads: 2 ** 29,
  byteSharing: 2 ** 17,
  /** Visits to a tile that compiling the long step costs, and that changing the stride costs for each tile and layer. */
  longStep: 100_000,
  strideChange: 4,
  /** The fewest visits between two samplings of the tiles' periods. */
  sampling: 100_000,
  /** Visits before `tiles` starts threads, and the fewest tiles of a step that they share. */
  tileThreads: 2 ** 24,
  tileSharing: 2048,
  /** HashLife's results before it may start threads. */
  hashlifeThreads: 2 ** 20,
  /** Where StreamLife merges its layers. Lower, more of the work is outside the kernel; higher, more streams are merged. */
  mergeLevel: 11,
  /** By how many doublings its first step in layers has to be longer than later ones, since it sorts every ship. */
  sortingDoublings: 3,
};

export type Thresholds = typeof THRESHOLDS;

export const thresholdsOf = (job: { readonly thresholds?: Partial<Thresholds> }): Thresholds => ({
  ...THRESHOLDS,
  ...job.thresholds,
});
