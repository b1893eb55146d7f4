// Gathers the changes that the last step surveyed into a few areas in each region's record.
import { defineKernel, is, type KernelBuilder } from '../../kernels/ir/builder.js';
import type { Int, Scalar } from '../../kernels/ir/program.js';
import { type Backend, cachedKernel, type Kernel } from '../../kernels/runtime/backend.js';
import { AT, COLUMNS, INTERVAL, RECORD_WORDS, REGION_STRIPS, REGIONS, STEP } from './layout.js';
import { absorbed, divide, highestBitOf, placeOf } from './places.js';
import { AREA_WORDS, type Edges, loadWords, MOST_BUSY_TILES, RECORD, RecordCode, storeWords } from './record.js';
import { hullOf, nearness } from './rectangles.js';

/** Changes that are nearer than this count as one area. A ship has to be further from the rest to get a lease. */
export const APART = (3 * INTERVAL) / 4 + 2;

/** The last area before `end` that is at most `apart` from a box, or an address below the first. */
function areaNear(k: KernelBuilder, record: RecordCode, end: Scalar, box: Edges, apart: Int): Scalar {
  const first = record.area(0);
  const area = k.variable(end);
  k.loop(() => {
    k.assign(area, k.int.sub(area, 4 * AREA_WORDS));
    k.exitIf(is(area, 'lt', first));
    k.exitIf(is(nearness(k, loadWords(k, area, 0, AREA_WORDS), box, apart), 'ge', 0));
  });
  return area;
}

function widen(k: KernelBuilder, area: Scalar, box: Edges): void {
  storeWords(k, area, 0, hullOf(k, loadWords(k, area, 0, AREA_WORDS), box));
}

/** Widens an area that is near a box, or begins a new one. Tiles come in order of kinship, so the latest is the likeliest. */
function addBox(k: KernelBuilder, record: RecordCode, box: Edges): void {
  const end = record.area(record.get('areas'));
  const area = areaNear(k, record, end, box, APART);
  k.if(
    is(area, 'lt', record.area(0)),
    () => {
      storeWords(k, end, 0, box);
      record.add('areas', 1);
    },
    () => widen(k, area, box),
  );
}

/** Joins areas until all are more than `apart` from each other. */
export function joinAreas(k: KernelBuilder, record: RecordCode, apart: Int): void {
  const later = k.variable(record.area(1));
  k.loop(() => {
    k.exitIf(is(later, 'ge', record.area(record.get('areas'))));
    const box = loadWords(k, later, 0, AREA_WORDS);
    const earlier = areaNear(k, record, later, box, apart);
    k.if(
      is(earlier, 'lt', record.area(0)),
      () => k.assign(later, k.int.add(later, 4 * AREA_WORDS)),
      () => {
        widen(k, earlier, box);
        record.removeArea(later);
        k.assign(later, earlier);
      },
    );
  });
}

/** `offset` is the tile's place in the survey, in bytes. */
function addTile(k: KernelBuilder, tile: Scalar, offset: Scalar): void {
  const { int } = k;
  const [columns, rows] = [AT.surveyedColumns, AT.surveyedRows].map((list) => int.load(offset, 4 * list));
  const [strip, y] = placeOf(k, tile);
  const [region, ownStrip] = divide(k, strip, REGION_STRIPS);
  const record = new RecordCode(k, int.add(int.mul(region, 4 * RECORD_WORDS), 4 * AT.records));
  const words = [int.add(int.shl(ownStrip, 16), y), columns, rows];
  record.add(
    'hash',
    words.reduce((hash, word) => absorbed(k, hash, word), int.constant(1)),
  );
  const tiles = record.add('tiles', 1);
  const x = int.sub(int.mul(strip, COLUMNS), STEP);
  k.if(is(tiles, 'le', MOST_BUSY_TILES), () =>
    addBox(k, record, [
      int.add(x, int.trailingZeros(columns)),
      int.add(y, int.trailingZeros(rows)),
      int.add(x, highestBitOf(k, columns)),
      int.add(y, highestBitOf(k, rows)),
    ]),
  );
}

/** The kernel takes the word address of the queue that was surveyed. */
export const changesKernel = (backend: Backend): Kernel =>
  cachedKernel(backend, 'soups changes', () =>
    defineKernel(backend, (k, [queueAt]) => {
      const { int } = k;
      for (let region = 0; region < REGIONS; region++)
        for (const field of [RECORD.areas, RECORD.tiles, RECORD.hash])
          int.store(0, 4 * (AT.records + region * RECORD_WORDS + field), 0);
      // No processor can predict which tiles have changed, so those are listed first.
      const listed = k.variable(4 * AT.woken);
      k.range(0, int.shl(int.load(0, 4 * AT.surveyedLength), 2), 4, (offset) => {
        int.store(listed, 0, offset);
        k.assign(listed, int.select(is(int.load(offset, 4 * AT.surveyedRows), 'eq', 0), listed, int.add(listed, 4)));
      });
      const queue = int.shl(queueAt, 2);
      k.range(4 * AT.woken, listed, 4, (entry) => {
        const offset = int.load(entry);
        addTile(k, int.load(int.add(queue, offset)), offset);
      });
    }),
  );
