import { statSync } from 'node:fs';
import { intersectBoxes } from '../base/box.js';
import { writeRasters } from '../checkpoint/rows.js';
import { writeTogether } from '../checkpoint/team.js';
import { formatPbmHeader, pbmRowBytes } from '../formats/pbm/header.js';
import { pictureWindow } from '../formats/text/picture-writers.js';
import { lostStates, warnOfLosses } from '../formats/write-job.js';
import { Pattern, type PatternData } from '../pattern/pattern.js';
import { descriptorNamed, withFileErrors } from '../platform/node/files/io.js';
import { checkSavePath, formatFor, type SaveOptions, savePattern } from '../platform/node/files/patterns.js';
import { boxOf } from '../quadtree/quadtree.js';
import { isFiniteGrid } from '../topology/grid.js';
import { readOnFirstRank } from './gather.js';
import type { Ranks } from './ranks.js';
import type { SharedEngine } from './shared-engine.js';

/** Whether each row's place in the file is known beforehand, and can be written to. */
function hasRowsInPlace(path: string, { format }: SaveOptions): boolean {
  if ((format ?? formatFor(path)) !== 'pbm' || /\.gz$/i.test(path) || descriptorNamed(path) !== undefined) return false;
  return withFileErrors('write', path, () => statSync(path, { throwIfNoEntry: false }))?.isFile() ?? true;
}

function writeOwnRows(ranks: Ranks, engine: SharedEngine, data: PatternData, path: string): void {
  const window = pictureWindow({ ...data, cells: engine }, 'PBM', Number.POSITIVE_INFINITY);
  const header = formatPbmHeader(data, window);
  const own = intersectBoxes(engine.ownRegion, boxOf(window));
  writeTogether(ranks, path, (writeAt) => {
    if (ranks.rank === 0) writeAt(0, header);
    if (!own) return;
    const offset = header.length + Number(own.y - window.y) * pbmRowBytes(window.width);
    writeRasters(engine.own, { ...window, y: own.y, height: Number(own.height) }, [offset], writeAt);
  });
}

/** Fails as a save to this path would, so that a long job can find out first. */
export function checkSharedSave(ranks: Ranks, path: string): void {
  if (ranks.rank === 0) checkSavePath(path);
  if (!ranks.share(ranks.rank === 0 && hasRowsInPlace(path, {}))) return;
  const rehearsed = new Error('every rank could open the file');
  try {
    writeTogether(ranks, path, () => {
      ranks.meet();
      throw rehearsed;
    });
  } catch (error) {
    if (error !== rehearsed) throw error;
  }
}

/** Each rank writes its own rows of a PBM file. Any other format streams through rank 0. */
export function saveTogether(
  ranks: Ranks,
  engine: SharedEngine,
  data: PatternData,
  path: string,
  options: SaveOptions,
): void {
  // A marked rule's live cells are not all in plane 0, and the picture of an empty plane may be in nobody's rows.
  const hasOwners = data.space.rule.family !== 'marked' && (isFiniteGrid(data.space.grid) || engine.bounds() !== null);
  if (hasOwners && ranks.share(ranks.rank === 0 && hasRowsInPlace(path, options))) {
    const warn = (message: string): void => options.onWarning?.(message);
    if (ranks.rank === 0) warnOfLosses({ warn }, 'PBM', [lostStates(data)]);
    writeOwnRows(ranks, engine, data, path);
  } else {
    readOnFirstRank(ranks, engine, (cells) => savePattern(path, new Pattern({ ...data, cells }), options));
  }
}
