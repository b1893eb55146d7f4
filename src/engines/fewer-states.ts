// Most History patterns use few of their rule's states, and can never reach the others: a soup has only 0, 1 and 2.
// They then run under the rule for those states alone, which has fewer planes, and whose neighbours see only plane 0.
import { planesFor } from '../base/planes.js';
import { type Cells, ForwardingCells } from '../pattern/cells.js';
import { highestState } from '../pattern/state-populations.js';
import { withEmptyPlanesTo } from '../pattern/states.js';
import { type MarkedRule, markedRule } from '../rule/marked/rule.js';
import type { Job, NamedEngine } from './engine.js';

class FewerStatesEngine extends ForwardingCells implements NamedEngine {
  protected readonly cells: Cells;

  constructor(
    private readonly engine: NamedEngine,
    private readonly states: number,
    readonly planes: number,
  ) {
    super();
    this.cells = withEmptyPlanesTo(engine, planes);
  }

  get name(): NamedEngine['name'] {
    return this.engine.name;
  }

  get generation(): bigint {
    return this.engine.generation;
  }

  advance(generations: bigint, deadline: number): void {
    this.engine.advance(generations, deadline);
  }

  setCell(x: bigint, y: bigint, state: number): boolean {
    return state < this.states && (this.engine.setCell?.(x, y, state) ?? false);
  }

  fingerprint(): number | undefined {
    return this.engine.fingerprint?.();
  }

  dispose(): void {
    this.engine.dispose();
  }
}

/** The rule for no more states than cells can reach from those up to the highest. */
export function ruleReachedFrom(rule: MarkedRule, highest: number): MarkedRule {
  const states = rule.marking.closedCounts.find((count) => count > highest) as number;
  return states === rule.states ? rule : markedRule(rule.base, rule.marking, states);
}

/** Starts an engine in that rule. */
export function startOnFewerStates(
  job: Job<MarkedRule>,
  cells: Cells,
  start: (job: Job, cells: Cells) => NamedEngine,
): NamedEngine {
  const rule = ruleReachedFrom(job.rule, highestState(job, cells));
  if (rule === job.rule) return start(job, cells);
  const engine = start({ ...job, rule }, withEmptyPlanesTo(cells, planesFor(rule.states)));
  return new FewerStatesEngine(engine, rule.states, cells.planes);
}
