import { expect, test } from 'vitest';
import { readPattern } from '../../src/index.js';
import { speedOf } from '../../src/web/element/worker/commands.js';
import { withPastes } from '../../src/web/element/worker/pastes.js';
import { ScriptReader } from '../../src/web/script/script.js';
import { splitScripts, wordsOf } from '../../src/web/script/words.js';
import { positionsIn } from './editor.js';

const readScript = (comments) => new ScriptReader().read(splitScripts(comments.join('\n')).words).script;
const pasted = (script, file = 'o!') => withPastes(readPattern(file), splitScripts(`[[ ${script}`).words);

test.each([
  ['[[ AUTOSTART ZOOM 9.5 X -3.5 Y 4 GPS 8 STEP 2 ]]', { autostart: true, zoom: 9.5, x: -3.5, y: 4, gps: 8, step: 2 }],
  [
    '[[ STOP 100 LOOP 200.7 GRID WIDTH 600 HEIGHT 240 ]]',
    { stop: 100, loop: 200, grid: true, width: 600, height: 240 },
  ],
  ['[[ ZOOM -4 ]]', { zoom: 0.25 }],
  ['[[ Z 1/4 ]]', { zoom: 0.25 }],
  ['[[ ZOOM\n0.25 ]] GPS 5 [[ STEP 3', { zoom: 0.25, step: 3 }],
  ['[[ AUTOSTART GRID LOOP 5 ]] [[ AUTOSTART OFF GRID OFF LOOP OFF ]]', { autostart: false, grid: false }],
  ['ZOOM 4, as in [[Glider]]', {}],
  ['a 5" disk [[ X 1 ]] of 3"', { x: 1 }],
  ['[[ LINEAR X 5 constructor 1 THEME 99 THEME constructor COLOR X 300 0 0 TRACK 1 ]]', {}],
  ['[[ THEME 6 GRIDMAJOR 0 AUTOFIT ]]', { theme: 'plain', isDark: false, gridMajor: 0, autofit: true }],
  ['[[ THEME Fire T 9 THEME Blues ]]', { theme: 'ember', isDark: true }],
  ['[[ THEME Book THEME dusk ]]', { theme: 'dusk' }],
  [
    '[[ COLOR GRID 9 9 255 COLOUR 2 Red ]]',
    {
      colours: new Map([
        ['GRID', '#0909ff'],
        ['2', 'Red'],
      ]),
    },
  ],
  ['[[ TRACKLOOP 4 1/4 -1/4 ]]', { loop: 4, track: [0.25, -0.25] }],
  ['[[ TRACKBOX 1/2 0 1/4 -1 ]]', { track: [0.375, -0.5] }],
  [
    '[[ LABELSIZE 9 LABELT 2 8 0 LABEL 1 2 -4 FIXED "say\\n\\" STOP 5 ]] GRID" STEP 2 ]]',
    {
      step: 2,
      labels: [
        expect.objectContaining({
          text: 'say\n" STOP 5 ]] GRID',
          x: 1,
          y: 2,
          zoom: 0.25,
          size: 9,
          times: [2, 8],
          isFixed: true,
        }),
      ],
    },
  ],
  [
    '[[ COLOR LABEL Red LABEL 0 0 1 "a" COLOR LABEL Lime LABEL 0 0 1 "b" XOFFSET 5 ]]',
    { xOffset: 5, labels: ['Red', 'Lime'].map((colour) => expect.objectContaining({ colour })) },
  ],
  ['[[ ZOOM 0 GPS 0 STEP -1 STOP 1/0 WIDTH 99999 X 1.2.3 Y LOOP 7 ]]', { loop: 7 }],
  ['[[ T 0 ZOOM 8 T 100 ZOOM 2 X 50 GPS 5 LOOP 300 POI STOP 9 LOOP OFF GRID ]]', { zoom: 8, loop: 300 }],
])('the script %j', (text, script) => {
  expect(readScript(text.split('\n'))).toEqual(script);
});

test('a script may follow the cells, as on forums', () => {
  const { comments } = readPattern('#C [[ GPS 2 ]]\nx = 3, y = 1\n3o!\n#C [[ ZOOM 3 ]]\n[[ STOP 4 ]]');
  expect(readScript(comments)).toEqual({ gps: 2, zoom: 3, stop: 4 });
});

test.each([
  ['PASTE 2o$o! 3 1', 'o$3b2o$3bo!'],
  ['PASTE 2o$ o 3 1 GRID', 'o$3b2o$3bo!'],
  ['RLE hook 2o$o! PASTET 0 PASTEMODE OR PASTE hook 3 1 RCW PASTE hook', '2o$ob2o$3bo!'],
  ['RLE hook 2o$o! 1 0 FLIPX PASTE hook 2 0', 'ob2o$3bo!'],
  ['XOFFSET -2 PASTE o! COLOR PASTE Red', 'obo!'],
  ['RLE g o! RLE g 3o! PASTEMODE 0111 PASTE g 2 0 PASTEMODE XOR PASTET 9', 'obo!'],
])('the script %j pastes', (script, cells) => {
  expect(positionsIn(pasted(script))).toEqual(positionsIn(readPattern(cells)));
});

test.each([
  ['LifeHistory', 'PASTE 2B$2D!', '2A$2A!', '2A$2A!'],
  ['LifeHistory', 'PASTE 3C$ AA $B!', 'BC!', 'ACA$2A!'],
  ['345/2/4', 'PASTE BC! 1 0', 'A!', 'ABC!'],
])('in %s the script %j pastes as LifeViewer does', (rule, script, before, after) => {
  const file = (cells) => `x = 0, y = 0, rule = ${rule}\n${cells}`;
  expect([...pasted(script, file(before)).cells()]).toEqual([...readPattern(file(after)).cells()]);
});

test('a script that has pasted leaves the name and the comments', () => {
  const pattern = readPattern('#N Dot [[ PASTE o! 2 0 ]]\n#C one [[ LABEL 0 0 1 "a ]] b" ]]\n#C two\no!');
  expect(withPastes(pattern, wordsOf(pattern))).toMatchObject({
    population: 2n,
    name: 'Dot',
    comments: ['one', 'two'],
  });
});

test.each([
  [{ gps: 600, step: 3 }, 60, 30n],
  [{ gps: 100 }, 100, 1n],
  [{ gps: 600, loop: 8 }, 60, 2n],
  [{ gps: 8, loop: 2 }, 8, 1n],
])('the speed of %j', (script, perSecond, stride) => {
  expect(speedOf(script)).toMatchObject({ interval: 1000 / perSecond, stride });
});

test.each([
  ['RECIPE r 30 30 PASTET 0 r PASTE o!', /PASTET/],
  ['PASTE 2C! 9 9', /"2C!", which is no RLE in B3\/S23/],
  ['PASTE B!', /combines the states/, 'x = 1, y = 1, rule = 345/2/4\nA!'],
  ['PASTET 5 PASTE o!', /PASTET.*while the pattern runs/],
  ['PASTET 0 30 60 PASTE o!', /PASTET/],
  ['PASTET EVERY 30 PASTE o!', /PASTET/],
  ['PASTE o! 0 0 XT 1 1', /XT/],
  ['PASTEMODE XOR PASTE o!', /PASTEMODE/],
  ['PASTE RANDCELLS 4 4', /RANDCELLS/],
  ['RLE r b2o$2o$bo! PASTE r[20] 1 1', /runs the cells before/],
  ['PASTE gldier 1 1', /"gldier".*neither RLE nor/],
  ['PASTE o! 1 1', /finite grid/, 'x = 1, y = 1, rule = B3/S23:T9,9\no!'],
])('the script %j is refused', (script, reason, file) => {
  expect(() => pasted(script, file)).toThrow(reason);
});
