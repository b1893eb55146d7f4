// History, Super and Investigator as gates: the base rule's own, and a diagram of the questions that the marking asks.
import { codeOfState } from '../base/planes.js';
import type { Questions } from '../rule/marked/markings.js';
import { type MarkedRule, neighboursOf } from '../rule/marked/rule.js';
import type { Basis, Circuit } from './circuit.js';
import { type Decision, FALSE, Inputs } from './diagram.js';
import { gatePlacer } from './layout.js';
import type { Design, Netlist, Wire } from './netlist.js';
import { StateDiagram, signalCircuit } from './signals.js';

type Question = readonly [kind: keyof Questions, signal: Decision];

const OR3 = 0xfe;

function anyOf(netlist: Netlist, basis: Basis, wires: readonly Wire[]): Wire {
  const [a, b, c] = wires;
  return basis === 'ternary' && wires.length === 3
    ? netlist.lookup(a, b, c, OR3)
    : wires.reduce((x, y) => netlist.or(x, y));
}

/** A state's next planes. The definition is run once for each way of answering the questions that it asks. */
function follow({ marking }: MarkedRule, state: number, diagram: StateDiagram, inputs: Inputs<Question>): Decision[] {
  const known = new Map<string, Decision>();
  const inputFor = (kind: keyof Questions, states: readonly number[]): Decision => {
    const signal = diagram.signalOf(states);
    return signal === FALSE ? FALSE : inputs.nodeOf([kind, signal]);
  };
  const explore = (answers: ReadonlyMap<Decision, boolean>): Decision[] => {
    let open: Decision | undefined;
    const ask = (kind: keyof Questions, states: readonly number[]): boolean => {
      const key = kind + states;
      const input = known.get(key) ?? inputFor(kind, states);
      known.set(key, input);
      if (input === FALSE) return false;
      if (!answers.has(input)) open ??= input;
      return answers.get(input) ?? false;
    };
    const next = marking.next(state, { isBeside: (some) => ask('isBeside', some), lives: (on) => ask('lives', on) });
    const input = open;
    if (input === undefined) return diagram.planes.map((_, plane) => (codeOfState(next) >> plane) & 1);
    const [ifSo, ifNot] = [true, false].map((answer) => explore(new Map(answers).set(input, answer)));
    return ifSo.map((node, plane) => diagram.choose(input, node, ifNot[plane]));
  };
  return explore(new Map());
}

export function markedCircuit(rule: MarkedRule, base: Design, basis: Basis): Circuit {
  const diagram = new StateDiagram(rule.states);
  const inputs = new Inputs<Question>(diagram);
  const byState = Array.from({ length: rule.states }, (_, state) => follow(rule, state, diagram, inputs));
  const next = diagram.planes.map((_, plane) =>
    diagram.byState(
      byState.map((planes) => planes[plane]),
      diagram.signalOf,
    ),
  );
  const neighbours = neighboursOf(rule.base);

  return signalCircuit(diagram, next, basis, (input, netlist, signalAt, parity) => {
    const [kind, signal] = inputs.byNode.get(input) as Question;
    if (kind === 'lives')
      return gatePlacer(base.gates, netlist, (top, side) => signalAt(signal, side - 1, top - 1))(
        base.outputs[parity],
        0,
      );
    const rowAt = (row: number): Wire[] =>
      neighbours.filter(([, dy]) => dy === row).map(([dx, dy]) => signalAt(signal, dx, dy));
    return anyOf(
      netlist,
      basis,
      [-1, 0, 1].map((row) => anyOf(netlist, basis, rowAt(row))),
    );
  });
}
