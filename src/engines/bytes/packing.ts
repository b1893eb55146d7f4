// A row of cells as bytes, and as the bit planes of `Cells.readRows`.
import { BYTE_ONES, gatherFromBytes, lowestBit, spreadToBytes } from '../../base/bits.js';
import { codeOfState, stateOfCode } from '../../base/planes.js';

/** Writes the live cells of the packed row at `start` into empty bytes from `to` on. It may write 3 zeros past them. */
export function unpackRow(
  rows: Int32Array,
  start: number,
  span: number,
  planes: number,
  view: DataView,
  to: number,
): void {
  for (let word = 0, at = to; word < span; word++, at += 32) {
    for (let alive = rows[start + word], four = at; alive !== 0; alive >>>= 4, four += 4)
      view.setInt32(four, spreadToBytes(alive), true);
    let others = 0;
    for (let plane = 1; plane < planes; plane++) others |= rows[start + plane * span + word];
    for (; others !== 0; others &= others - 1) {
      const bit = lowestBit(others);
      let code = 0;
      for (let plane = 1; plane < planes; plane++) code |= ((rows[start + plane * span + word] >>> bit) & 1) << plane;
      view.setUint8(at + bit, stateOfCode(code));
    }
  }
}

/** Sets the bits of columns `first` up to `end` in the empty packed row at `start`. Column 0 is the byte at `from`. */
export function packRow(
  view: DataView,
  from: number,
  first: number,
  end: number,
  rows: Int32Array,
  start: number,
  span: number,
): void {
  for (let column = first; column < end; ) {
    const four = view.getInt32(from + column, true);
    const word = start + (column >>> 5);
    if ((four & ~BYTE_ONES) === 0 && (column & 3) === 0 && column + 4 <= end) {
      rows[word] |= gatherFromBytes(four) << (column & 31);
      column += 4;
      continue;
    }
    for (let code = codeOfState(four & 255), at = word; code !== 0; code >>= 1, at += span)
      rows[at] |= (code & 1) << (column & 31);
    column++;
  }
}
