import type { Pattern } from '../../../index.js';
import { withHexagonalRowsSwapped } from '../../../rule/circuit/map.js';
import { formatColour } from '../../../view/colour.js';
import type { Scheme } from '../../../view/themes.js';
import { about, type Status } from '../../protocol.js';
import { gridSuffix } from '../document/grids.js';
import { coloursOf } from '../drawing/looks.js';
import { changeSpace, type Session } from './session.js';

export interface StateLook {
  readonly name: string | undefined;
  readonly colour: string;
}

/** The History rule of a plain one, or the base of a rule with marks. */
function counterpartOf({ data }: Pattern): string | undefined {
  const { rule } = data.space;
  if (rule.family === 'marked') return rule.base.name;
  const isPlain = rule.family === 'circuit' && rule.states === 2 && rule.phaseCount === 1;
  return isPlain ? `${withHexagonalRowsSwapped(rule.name)}History` : undefined;
}

export function ruleStatusOf({ workspace }: Session): Partial<Status> {
  const isMarked = workspace.known.data.space.rule.family === 'marked';
  return { marks: isMarked ? 'on' : counterpartOf(workspace.known) ? 'off' : undefined };
}

/** States, tables and marks. */
export class RuleCommands {
  constructor(private readonly session: Session) {}

  states(scheme: Scheme): StateLook[] {
    const { known } = this.session.workspace;
    const { rule } = known.data.space;
    return coloursOf(known, scheme)
      .slice(0, rule.states)
      .map((colour, state) => ({
        name: rule.stateNames?.[state],
        colour: formatColour(colour),
      }));
  }

  /** Only makes it known, for the patterns that come with it. */
  addTable(source: Uint8Array, subject: string, fileName: string): void {
    about(subject, () => this.session.tables.add(source, fileName));
  }

  switchHistory(): void {
    const { known } = this.session.workspace;
    const rule = counterpartOf(known);
    if (rule) changeSpace(this.session, rule + gridSuffix(known), 'rule');
  }
}
