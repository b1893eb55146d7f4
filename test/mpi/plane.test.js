// Small patterns on moving bands. The policy is overruled, since it would leave them all on one rank.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { toJson } from '../../src/cli/output/csv.js';
import { Pattern, randomPattern, readPattern, Universe, writePattern } from '../../src/index.js';
import { savePattern } from '../../src/platform/node/files/patterns.js';
import { jsonLines, projectRoot, scratchFolder } from '../support/programs.js';
import { finish } from './commands.js';
import { launchers } from './launch.js';

const soup = (rule, width = 90, height = 150, density = 0.4) => randomPattern({ rule, width, height, density });

/** Gliders that fly up and down, past each other. */
function fleet(rule) {
  const universe = Universe.empty({ rule });
  for (let ship = 0; ship < 8; ship++)
    universe.paste(readPattern(ship % 2 ? 'bo$2bo$3o!' : '3o$2bo$bo!'), {
      x: 100 * (ship % 2) - 60,
      y: 13 * ship - 50,
    });
  return universe.snapshot();
}

/** Too many states for a circuit, so it runs on the byte grid. */
const AGEING = `@RULE Ageing\n@TABLE\nn_states:12\nneighborhood:vonNeumann\nsymmetries:permute\n${['a', 'b', 'c', 'd'].map((name) => `var ${name}={0,1,2,3,4,5,6,7,8,9,10,11}`).join('\n')}
0,1,0,0,0,1\n${Array.from({ length: 11 }, (_, age) => `${age + 1},a,b,c,d,${(age + 2) % 12}`).join('\n')}\n`;
const BOSCO = 'R5,C0,M1,S34..58,B34..45,NM';
const wire = (x, y) => ({ x, y, state: y === 2 && x === 0 ? 2 : y === 3 && x === 0 ? 1 : 3 });
const LOOP = Array.from({ length: 120 }, (_, y) => (y % 119 ? [wire(0, y), wire(2, y)] : [wire(1, y)])).flat();

const trials = [
  { pattern: soup('B3/S23'), steps: [1, 700, 50, 2] },
  { pattern: soup('B3/S23').translate(10n ** 30n, -(10n ** 25n)), steps: [300], format: 'mc' },
  { pattern: readPattern('gosper-gun'), steps: [1500, 7] },
  { pattern: fleet('B3/S23'), steps: [900, 900] },
  { pattern: fleet('B3/S23:T301,203'), steps: [1000, 1000] },
  { pattern: fleet('B3/S23:T0,130'), steps: [1100] },
  { pattern: fleet('B3/S23:T2000000000,2000000000'), steps: [600], format: 'mc' },
  { pattern: soup('B36/S23:T90,0'), steps: [500, 1] },
  { pattern: soup('B3/S23:P0,150'), steps: [400] },
  { pattern: soup('B3/S23:T90,5', 90, 5), steps: [60] },
  { pattern: randomPattern({ width: 131, height: 97, boundary: 'reflect' }), steps: [200], format: 'pbm' },
  { pattern: soup('B34/S34', 30, 30), steps: [400], format: 'pbm' },
  { pattern: soup('B03/S23'), steps: [101, 50] },
  { pattern: soup('B0123478/S01234678'), steps: [150] },
  { pattern: soup('B2/S345/C5', 40, 40), steps: [120, 3] },
  { pattern: soup('LifeHistory'), steps: [300] },
  { pattern: soup('B2/S34H'), steps: [100] },
  { pattern: soup(BOSCO, 100, 200, 0.5), steps: [1, 150, 9] },
  { pattern: soup(`${BOSCO}:T150,200`, 100, 200, 0.5), steps: [120] },
  { pattern: soup('R1,C3,S2-5,B3-4,NL', 40, 60), steps: [40] },
  { pattern: Pattern.fromCells(LOOP, { rule: 'WireWorld' }), steps: [333] },
  { pattern: readPattern(`x = 3, y = 41, rule = Ageing\nA40$2.A!\n${AGEING}`), steps: [70, 21] },
  { pattern: readPattern('o!'), steps: [30, 30] },
  { pattern: readPattern('o!').translate(0, 10n ** 20n), steps: [1], format: 'pbm' },
  // Too large to remember, so they are compared with landmarks, which have to follow the borders.
  { pattern: readPattern('3o299$150b3o300$299bo$299b2o$300b2o5$299b3o!'), steps: [40, 3000], untilStable: true },
  { pattern: soup('B3/S23:T1100,1000', 300, 300, 0.025), steps: [3000], untilStable: true },
  { pattern: readPattern('gosper-gun'), steps: [150], untilStable: true },
].flatMap(({ format = 'rle', ...trial }, index) =>
  ['moving', index % 3 ? 'shared' : 'shallow'].map((policy) => ({ ...trial, format, policy })),
);

const window = { x: -20, y: -20, width: 60, height: 60 };
let expected;

async function inOneProcess({ pattern, steps, untilStable, format }, folder) {
  const universe = Universe.from(pattern, { engine: 'tiles', threads: 1 });
  const populations = [];
  let stable;
  for (const step of steps) {
    ({ stable } = await universe.run(step, { untilStable }));
    populations.push(universe.population);
  }
  const path = join(folder, `alone.${format}`);
  savePattern(path, universe);
  const { generation, statePopulations, bounds } = universe;
  const middle = writePattern(universe.snapshot(window));
  return {
    report: JSON.parse(toJson({ generation, populations, statePopulations, bounds, stable, middle })),
    file: readFileSync(path),
  };
}

describe.each(launchers)('$name', ({ launcher }) => {
  test.skipIf(!launcher).each([1, 2, 3, 7])(
    '%i ranks save what one process does',
    async (ranks) => {
      const folder = scratchFolder();
      if (!expected) {
        expected = [];
        for (const trial of trials) expected.push(await inOneProcess(trial, folder));
      }
      const list = trials.map(({ pattern, format, ...trial }, index) => {
        const [input, output] = [`${index}-in.mc`, `${index}.${format}`].map((name) => join(folder, name));
        savePattern(input, pattern);
        return { ...trial, input, output, window };
      });
      writeFileSync(join(folder, 'trials.json'), JSON.stringify(list));
      const program = [process.execPath, join(projectRoot, 'test/mpi/plane-trials.mjs'), join(folder, 'trials.json')];
      const { status, stdout, stderr } = finish([launcher, '-n', String(ranks), ...program], { timeout: 150_000 });
      expect(status, stderr).toBe(0);
      const results = jsonLines(stdout);
      expect(results.map(({ seen, ...report }) => report)).toEqual(expected.map(({ report }) => report));
      expect(list.filter(({ output }, index) => !readFileSync(output).equals(expected[index].file))).toEqual([]);

      const count = (isCounted) => results.filter(isCounted).length;
      expect(count(({ stable }) => stable)).toBe(4);
      expect(count(({ seen }) => seen.wasAlone && seen.bands > 0)).toBeGreaterThan(5);
      if (ranks > 1) expect(count(({ seen }) => seen.bands > 2)).toBeGreaterThan(5);
    },
    200_000,
  );
});
