import { expect, test } from 'vitest';
import { readPattern } from '../../src/index.js';
import { readScript } from '../../src/web/element/script.js';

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
  ['[[ THEME 6 GRIDMAJOR 5 COLOR GRID 9 9 9 LINEAR X TRACKLOOP 4 1/4 -1/4 constructor 1 ]]', {}],
  ['[[ LABEL 1 2 4 "say \\" STOP 5 ]] GRID" STEP 2 ]]', { step: 2 }],
  ['[[ ZOOM 0 GPS 0 STEP -1 STOP 1/0 WIDTH 99999 X 1.2.3 Y LOOP 7 ]]', { loop: 7 }],
  ['[[ T 0 ZOOM 8 T 100 ZOOM 2 X 50 GPS 5 LOOP 300 POI STOP 9 LOOP OFF GRID ]]', { zoom: 8, loop: 300 }],
])('the script %j', (text, script) => {
  expect(readScript(text.split('\n'))).toEqual(script);
});

test('a script may follow the cells, as on forums', () => {
  const { comments } = readPattern('#C [[ GPS 2 ]]\nx = 3, y = 1\n3o!\n#C [[ ZOOM 3 ]]\n[[ STOP 4 ]]');
  expect(readScript(comments)).toEqual({ gps: 2, zoom: 3, stop: 4 });
});
