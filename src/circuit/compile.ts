import { planesFor } from '../base/planes.js';
import type { TransitionTable } from '../rule/circuit/neighbourhood.js';
import type { CircuitRule } from '../rule/circuit/rule.js';
import { casesOf, everyCase, everyNeighbourhood } from './cases.js';
import type { Basis, Circuit } from './circuit.js';
import { countGates, layOut } from './layout.js';
import { designLife } from './life.js';
import type { Design } from './netlist.js';
import { designAny } from './synthesis.js';

const compiled = new WeakMap<CircuitRule, Partial<Record<Basis, readonly Circuit[]>>>();

/** One circuit for each phase of the rule. */
export function compileRule(rule: CircuitRule, basis: Basis): readonly Circuit[] {
  const circuits = compiled.get(rule) ?? {};
  compiled.set(rule, circuits);
  circuits[basis] ??= rule.phases.map((table) => compilePhase(table, rule.states, basis));
  return circuits[basis];
}

function compilePhase(table: TransitionTable, states: number, basis: Basis): Circuit {
  const expected = casesOf(table);
  let design = designLife(basis);
  if (!computes(design, expected)) {
    design = designAny(table, basis);
    if (!computes(design, expected)) throw new Error('a compiled circuit does not match its rule');
  }
  const planes = planesFor(states);
  return {
    planes,
    get gatesPerRow(): number {
      return countGates(design, states, planes - 1);
    },
    advance: (logic, column) => layOut(design, states, logic, column),
  };
}

/** Whether both outputs of a design are right in all 512 neighbourhoods. */
function computes({ gates, outputs }: Design, expected: bigint): boolean {
  const rows = everyNeighbourhood();
  return [...new Set(outputs)].every((output) => {
    let found = 0n;
    layOut({ gates, outputs: [output, output] }, 2, everyCase, {
      height: 1,
      read: (row) => rows[row + 1],
      readAge: () => [],
      write(_, [next]): void {
        found = next;
      },
    });
    return found === expected;
  });
}
