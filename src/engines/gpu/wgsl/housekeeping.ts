// The small shaders around the step: they join a torus's sides, count and compare.
import { slabPrelude } from './slab.js';

export const HOUSEKEEPING_LANES = 64;

/**
 * What a survey leaves in its totals, which start as zeros. All but the population are maxima, so the near sides of
 * the box count back from the slab's far sides.
 */
export const TOTALS = ['population', 'fromRight', 'right', 'fromBottom', 'bottom', 'differs'] as const;

/** Fills the ghosts and spare bits of a torus's rows, halos included. One invocation a row. */
export const sealShader = (planes: number): string => `${slabPrelude(planes)}
@group(0) @binding(1) var<storage, read_write> cells: array<u32>;

// The 32 cells from a column on, round the torus as often as it takes.
fn around(line: i32, column: i32) -> u32 {
  var word = 0u;
  var x = column % slab.width;
  for (var filled = 0; filled < 32;) {
    word |= ((cells[line + x / 32] & cellsIn(x / 32)) >> u32(x % 32)) << u32(filled);
    let taken = min(32 - x % 32, slab.width - x);
    filled += taken;
    x = (x + taken) % slab.width;
  }
  return word;
}

@compute @workgroup_size(${HOUSEKEEPING_LANES})
fn main(@builtin(global_invocation_id) id: vec3u) {
  let row = i32(id.x) - slab.halo;
  if (row >= slab.rows + slab.halo) { return; }
  for (var plane = 0; plane < ${planes}; plane++) {
    let line = lineAt(row, plane);
    cells[line - 1] = around(line, slab.width - 32 % slab.width);
    cells[line + slab.span - 1] = around(line, 32 * (slab.span - 1));
    cells[line + slab.span] = around(line, 32 * slab.span);
  }
}
`;

/** Counts and boxes a slab's cells; with `compares`, also tells whether they differ from an earlier copy. */
export const surveyShader = (planes: number, compares: boolean): string => `${slabPrelude(planes)}
@group(0) @binding(1) var<storage, read> cells: array<u32>;
@group(0) @binding(2) var<storage, read_write> totals: array<atomic<u32>, ${TOTALS.length}>;
${compares ? '@group(0) @binding(3) var<storage, read> earlier: array<u32>;' : ''}
var<workgroup> subtotals: array<atomic<u32>, ${TOTALS.length}>;

@compute @workgroup_size(${HOUSEKEEPING_LANES})
fn main(
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  ${TOTALS.map((total) => `var ${total} = 0u;`).join(' ')}
  for (var row = i32(group.x); row < slab.rows; row += i32(groups.x)) {
    for (var word = i32(lane); word < slab.span; word += ${HOUSEKEEPING_LANES}) {
      var live = 0u;
      for (var plane = 0; plane < ${planes}; plane++) {
        let at = lineAt(row, plane) + word;
        live |= cells[at] & cellsIn(word);
        ${compares ? 'differs |= (cells[at] ^ earlier[at]) & cellsIn(word);' : ''}
      }
      if (live == 0u) { continue; }
      population += countOneBits(live);
      fromRight = max(fromRight, u32(slab.width - 32 * word) - firstTrailingBit(live));
      right = max(right, u32(32 * word + 1) + firstLeadingBit(live));
      fromBottom = max(fromBottom, u32(slab.rows - row));
      bottom = u32(row + 1);
    }
  }
  ${TOTALS.map((total, index) => `atomic${index ? 'Max' : 'Add'}(&subtotals[${index}], ${total});`).join('\n  ')}
  workgroupBarrier();
  if (lane == 0u) {
    atomicAdd(&totals[0], atomicLoad(&subtotals[0]));
  } else if (lane < ${TOTALS.length}u) {
    atomicMax(&totals[lane], atomicLoad(&subtotals[lane]));
  }
}
`;
