// Everywhere in lifekit, a cell's state is spread over bit planes in the same way:
//
//   state      0   1   2   3   4  ...  s
//   plane 0    0   1   0   0   0       0       state 1
//   planes 1+  0   0   1   2   3       s - 1   low bit first; in Generations, a dying cell's age
//
// A cell's "code" is those bits as one number, plane 0 lowest.

export const codeOfState = (state: number): number => (state < 2 ? state : (state - 1) << 1);

export const stateOfCode = (code: number): number => (code < 2 ? code : (code >> 1) + 1);

/** How many planes hold the states 0 to `states - 1`. */
export const planesFor = (states: number): number => (states <= 2 ? 1 : 33 - Math.clz32(states - 2));

/** Sorts the 32 cells of the word at `at`, whose planes are `stride` apart, by state. State 0 is left out. */
export function forEachState(
  words: Int32Array,
  at: number,
  stride: number,
  planes: number,
  visit: (state: number, cells: number) => void,
): void {
  if (words[at] !== 0) visit(1, words[at]);
  let rest = 0;
  for (let plane = 1; plane < planes; plane++) rest |= words[at + plane * stride];
  while (rest !== 0) {
    const first = rest & -rest;
    let [alike, code] = [rest, 0];
    for (let plane = 1; plane < planes; plane++) {
      const word = words[at + plane * stride];
      if (word & first) code |= 1 << plane;
      alike &= word & first ? word : ~word;
    }
    visit(stateOfCode(code), alike);
    rest ^= alike;
  }
}
