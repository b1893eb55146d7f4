// Circuits in which a cell sees more of its neighbours than plane 0. What it sees are "signals": each tells whether a
// cell is in one of some states. A signal is worked out once for a cell, however many neighbours look at it.
import { planesFor } from '../base/planes.js';
import type { Basis, Circuit, Column, Logic, Side } from './circuit.js';
import { type Decision, Diagram } from './diagram.js';
import { gatePlacer, gatesPerRowOf } from './layout.js';
import { Netlist, type Wire } from './netlist.js';

/** A rule's next planes, decided by the cell's own planes and by inputs that come from its neighbours' signals. */
export class StateDiagram extends Diagram {
  /** The cell's own. */
  readonly planes: readonly Decision[];

  constructor(readonly states: number) {
    super();
    this.planes = Array.from({ length: planesFor(states) }, () => this.input());
  }

  signalOf = (some: readonly number[]): Decision => this.among(this.planes, this.states, some);
}

/** A signal of the cell at an offset. */
export type SignalAt = (signal: Decision, dx: number, dy: number) => Wire;

/** The gates for one of a diagram's inputs other than its planes, in an even row (0) or an odd one. */
export type WireInput = (input: Decision, netlist: Netlist, signalAt: SignalAt, parity: number) => Wire;

export function signalCircuit(
  diagram: StateDiagram,
  next: readonly Decision[],
  basis: Basis,
  wireInput: WireInput,
): Circuit {
  const { planes } = diagram;
  const netlist = new Netlist();
  const signals: Decision[] = [];
  const seen = new Set<Decision>();
  const signalAt: SignalAt = (signal, dx, dy) => {
    if (!signals.includes(signal)) signals.push(signal);
    if (dx !== 0 || dy !== 0) seen.add(signal);
    return netlist.cell(3 * signals.indexOf(signal) + dx + 1, dy + 1);
  };
  const outputs = [0, 1].map((parity) => {
    const wireOf = (input: Decision): Wire =>
      planes.includes(input) ? signalAt(input, 0, 0) : wireInput(input, netlist, signalAt, parity);
    return next.map(diagram.placer(netlist, basis, wireOf));
  });

  let seenPlanes = 1;
  const notePlanes = diagram.placer(new Netlist(), basis, (plane) => {
    seenPlanes = Math.max(seenPlanes, planes.indexOf(plane) + 1);
    return 0;
  });
  for (const signal of seen) notePlanes(signal);

  function advance<T>(logic: Logic<T>, { height, readPlane, move, write }: Column<T>): void {
    if (!readPlane) throw new Error('this circuit needs all planes of a neighbour');
    const placers: ((signal: Decision) => T)[] = [];
    const valueAt = gatePlacer(netlist.gates, logic, (top, detail) => {
      const [signal, side] = [signals[Math.floor(detail / 3)], (detail % 3) as Side];
      const from = move ? 1 : side;
      placers[3 * top + from] ??= diagram.placer(logic, basis, (plane) =>
        readPlane(top - 1, planes.indexOf(plane), from),
      );
      const value = placers[3 * top + from](signal);
      return move ? move(value, side) : value;
    });
    for (let row = 0; row < height; row++)
      write(
        row,
        outputs[row % 2].map((wire) => valueAt(wire, row)),
      );
  }
  return { planes: planes.length, seenPlanes, gatesPerRow: gatesPerRowOf(advance, planes.length), advance };
}
