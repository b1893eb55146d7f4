import { element, make, showText } from '../../dom.js';
import type { Status } from '../../protocol.js';
import { schemeIn } from '../../stage/appearance.js';
import type { Stage } from '../../stage/stage.js';
import type { StateLook } from '../../worker/commands/rules.js';
import type { Client } from '../client.js';
import { toastFailure } from './toast.js';

/** The state to draw in, by number or by colour, and the switch for History. */
export class States {
  private readonly field = element<HTMLInputElement>('state');
  private readonly history = element<HTMLInputElement>('history');
  private looks: StateLook[] = [];
  private listed = '';

  constructor(
    private readonly client: Client,
    private readonly stage: Stage,
  ) {
    this.field.oninput = (): void => this.markChosen();
    this.history.onchange = (): void => toastFailure(client.call('switchHistory'));
  }

  show(status: Status): void {
    this.history.disabled = !status.marks;
    if (!this.client.busy) this.history.checked = status.marks === 'on';
    if (element('state-bar').hidden) return;
    // Another table may have taken the name of the last, so any edit can change the list.
    const subject = [status.rule, status.revision, schemeIn(this.stage.appearance).background].join();
    if (subject !== this.listed) toastFailure(this.list());
    this.listed = subject;
    this.markChosen();
  }

  private async list(): Promise<void> {
    const looks = await this.client.call('states', schemeIn(this.stage.appearance));
    if (JSON.stringify(looks) === JSON.stringify(this.looks)) return;
    this.looks = looks;
    this.field.max = String(looks.length - 1);
    element('swatches').replaceChildren(...looks.map((look, state) => this.swatch(look, state)).slice(1));
    this.markChosen();
  }

  private swatch({ name, colour }: StateLook, state: number): HTMLElement {
    const title = name ? `${state}: ${name}` : `State ${state}`;
    const button = Object.assign(make('button'), { title, ariaLabel: title });
    button.style.setProperty('--swatch', colour);
    button.onclick = ({ detail }: MouseEvent): void => {
      this.field.valueAsNumber = state;
      this.markChosen();
      if (detail > 0) this.stage.canvas.focus();
    };
    return button;
  }

  private markChosen(): void {
    const chosen = this.field.valueAsNumber || 1;
    showText(element('state-name'), this.looks[chosen]?.name ?? '');
    for (const [index, button] of [...element('swatches').children].entries()) {
      const pressed = String(index + 1 === chosen);
      if (button.ariaPressed !== pressed) button.ariaPressed = pressed;
    }
  }
}
