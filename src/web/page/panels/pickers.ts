import { element, showText } from '../../dom.js';
import type { Status } from '../../protocol.js';
import type { Client } from '../client.js';
import { dismissToasts, toastFailure } from './toast.js';

const SMALLEST_NEW_GRID = 64n;
const LARGEST_GRID = 2_000_000_000n;

/** The side of the smallest round-sized grid that loses no cell. A grid is centred on the origin. */
function sideFor({ bounds }: Status): number {
  const { x = 0n, y = 0n, width = 0n, height = 0n } = bounds ?? {};
  let side = SMALLEST_NEW_GRID;
  while (side < LARGEST_GRID && [-x, -y, x + width, y + height].some((reach) => 2n * reach > side)) side *= 2n;
  return Number(side < LARGEST_GRID ? side : LARGEST_GRID);
}

/** The rule, grid and engine controls. */
export class Pickers {
  private readonly names = element<HTMLSelectElement>('rule-names');
  private readonly rule = element<HTMLInputElement>('rule');
  private readonly kind = element<HTMLSelectElement>('grid-kind');
  private readonly width = element<HTMLInputElement>('grid-width');
  private readonly height = element<HTMLInputElement>('grid-height');
  private readonly engine = element<HTMLSelectElement>('engine');
  private status: Status | undefined;

  constructor(private readonly client: Client) {
    this.names.onchange = (): void => this.apply(client.call('setRule', this.names.value));
    this.rule.onchange = (): void => this.setTypedRule();
    this.kind.onchange = (): void => this.setGrid();
    this.engine.onchange = (): void => this.apply(client.call('setEngine', this.engine.value));
    element('rule-form').onsubmit = (event: Event): void => event.preventDefault();
    element('grid-form').onsubmit = (event: Event): void => {
      event.preventDefault();
      this.setGrid();
    };
    if (!('gpu' in navigator)) this.engine.querySelector('[value="gpu"]')?.remove();
    toastFailure(this.listRules());
  }

  show(status: Status): void {
    const before = this.status;
    this.status = status;
    if ((['opening', 'rule', 'chosenEngine'] as const).some((field) => status[field] !== before?.[field])) this.fill();
    showText(element('engine-in-use'), status.engine === 'auto' ? '' : status.engine);
  }

  private async listRules(): Promise<void> {
    const options = Object.entries(await this.client.call('namedRules')).map(([name, rule]) => new Option(name, rule));
    const custom = Object.assign(new Option('Custom', ''), { disabled: true });
    this.names.replaceChildren(...options, custom);
    this.fill();
  }

  private fill(): void {
    if (!this.status) return;
    const [rule, suffix = ''] = this.status.rule.split(':');
    this.rule.value = rule;
    this.rule.ariaInvalid = null;
    this.names.value = [...this.names.options].some((option) => option.value === rule) ? rule : '';
    this.kind.value = suffix.charAt(0);
    this.width.valueAsNumber = this.status.grid.width;
    this.height.valueAsNumber = this.status.grid.height;
    this.height.disabled = this.kind.value === 'S';
    this.engine.value = this.status.chosenEngine;
    element('grid-size').hidden = !suffix;
    element<HTMLInputElement>('state').value = '1';
  }

  /** A refused rule stays in its field, to be mended. */
  private setTypedRule(): void {
    dismissToasts();
    this.rule.ariaInvalid = null;
    const change = this.client.call('setRule', this.rule.value);
    change.catch(() => {
      this.rule.ariaInvalid = 'true';
    });
    toastFailure(change);
  }

  private setGrid(): void {
    if (!this.status) return;
    const side = sideFor(this.status);
    const [width, height] = this.status.rule.includes(':') ? [this.width.value, this.height.value] : [side, side];
    const kind = this.kind.value;
    this.apply(this.client.call('setGrid', kind && `:${kind}${width}${kind === 'S' ? '' : `,${height}`}`));
  }

  /** After a refusal the controls go back to what is true. */
  private apply(change: Promise<void>): void {
    dismissToasts();
    change.catch(() => this.fill());
    toastFailure(change);
  }
}
