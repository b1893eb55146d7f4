// The parts of a look that TypeScript needs by themselves, to answer a request. Each takes the word addresses of a record
// and of the plane's copies, and up to two numbers.
import { defineKernel, is, type KernelBuilder } from '../../kernels/ir/builder.js';
import type { Scalar } from '../../kernels/ir/program.js';
import { type Backend, cachedKernel, type Kernel } from '../../kernels/runtime/backend.js';
import { joinAreas } from './changes.js';
import { STEP } from './layout.js';
import { Leases } from './leases.js';
import { AREA_WORDS, type Edges, FOR_EVER, loadWords, RecordCode } from './record.js';
import { grown, oneIf } from './rectangles.js';

interface Setting {
  readonly k: KernelBuilder;
  readonly record: RecordCode;
  readonly leases: Leases;
}

/** A busy area, with room for what did not change in it. */
const around = ({ k, record }: Setting, index: Scalar): Edges =>
  grown(k, loadWords(k, record.area(index), 0, AREA_WORDS), STEP);

const ERRANDS = {
  /** Joins the areas that are at most so far apart. */
  join: ({ k, record }: Setting, apart: Scalar): void => joinAreas(k, record, apart),
  /** 1 if what is around a busy area runs on its own. */
  isApart(setting: Setting, index: Scalar): void {
    const { k, leases } = setting;
    k.return(oneIf(k, leases.contact(around(setting, index)), 'eq', 0));
  },
  /** 1 if it has lifted so many ships from around a busy area. */
  lift(setting: Setting, index: Scalar, count: Scalar): void {
    const { k, record, leases } = setting;
    leases.lift(count, around(setting, index), record.area(index), () => k.return(0));
    k.return(1);
  },
  /** 1 if no cell that lives now is in a ship's way. */
  areWaysClear({ k, record, leases }: Setting): void {
    record.forShips(0, record.get('ships'), (ship) =>
      k.if(is(leases.clearRun(ship, FOR_EVER), 'lt', FOR_EVER), () => k.return(0)),
    );
    k.return(1);
  },
};

export type Errand = keyof typeof ERRANDS;
export const ERRAND_NAMES = Object.keys(ERRANDS) as Errand[];

export const errandKernel = (backend: Backend, errand: Errand, planes: number): Kernel =>
  cachedKernel(backend, `soups ${errand} ${planes}`, () =>
    defineKernel(backend, (k, [recordAt, nowAt, beforeAt, first, second]) => {
      const [at, now, before] = [recordAt, nowAt, beforeAt].map((word) => k.int.shl(word, 2));
      const record = new RecordCode(k, at);
      ERRANDS[errand]({ k, record, leases: new Leases(k, planes, record, now, before) }, first, second);
    }),
  );
