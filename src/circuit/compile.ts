import { planesFor } from '../base/planes.js';
import type { TransitionTable } from '../rule/circuit/neighbourhood.js';
import type { CircuitRule } from '../rule/circuit/rule.js';
import type { MarkedRule } from '../rule/marked/rule.js';
import type { TableRule } from '../rule/table/rule.js';
import { casesOf, everyCase, everyNeighbourhood } from './cases.js';
import type { Basis, Circuit } from './circuit.js';
import { gatesPerRowOf, layOut } from './layout.js';
import { designLife } from './life.js';
import { markedCircuit } from './marked.js';
import type { Design } from './netlist.js';
import { designAny } from './synthesis.js';
import { fitsCircuit, MOST_CHOICES, MOST_TABLE_STATES, tableCircuit } from './table.js';

/** The rules that can become gates: all of the first two families, and the tables that `circuitRefusal` lets through. */
export type GateRule = CircuitRule | MarkedRule | TableRule;
export const GATE_FAMILIES: readonly GateRule['family'][] = ['circuit', 'marked', 'table'];

/** Why the named engine cannot make gates of a rule, if it cannot. */
export function circuitRefusal(engine: string, rule: GateRule): string | undefined {
  if (rule.family !== 'table' || fitsCircuit(rule)) return undefined;
  const limits = `at most ${MOST_TABLE_STATES} states and ${MOST_CHOICES} gates`;
  return `the ${engine} engine runs only tables that fit a circuit (${limits}), and ${rule.name} does not`;
}

const compiled = new WeakMap<GateRule, Partial<Record<Basis, readonly Circuit[]>>>();

/** One circuit for each phase of the rule. */
export function compileRule(rule: GateRule, basis: Basis): readonly Circuit[] {
  const circuits = compiled.get(rule) ?? {};
  compiled.set(rule, circuits);
  circuits[basis] ??= circuitsOf(rule, basis);
  return circuits[basis];
}

/** `Circuit.seenPlanes`, without compiling a rule whose kernels may be ready-made. */
export const seenPlanesOf = (rule: GateRule, basis: Basis): number =>
  rule.family === 'circuit' ? 1 : compileRule(rule, basis)[0].seenPlanes;

function circuitsOf(rule: GateRule, basis: Basis): Circuit[] {
  if (rule.family === 'table') return [tableCircuit(rule, basis)];
  if (rule.family === 'marked') return [markedCircuit(rule, designFor(rule.base.phases[0], basis), basis)];
  return rule.phases.map((table) => compilePhase(designFor(table, basis), rule.states));
}

function designFor(table: TransitionTable, basis: Basis): Design {
  const expected = casesOf(table);
  const life = designLife(basis);
  if (computes(life, expected)) return life;
  const design = designAny(table, basis);
  if (!computes(design, expected)) throw new Error('a compiled circuit does not match its rule');
  return design;
}

function compilePhase(design: Design, states: number): Circuit {
  const planes = planesFor(states);
  const advance: Circuit['advance'] = (logic, column) => layOut(design, states, logic, column);
  return {
    planes,
    seenPlanes: 1,
    get gatesPerRow(): number {
      return gatesPerRowOf(advance, planes);
    },
    advance,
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
