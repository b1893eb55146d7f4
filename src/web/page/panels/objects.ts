import { pointOf, scaleOf } from '../../camera.js';
import { element, showText } from '../../dom.js';
import type { Status } from '../../protocol.js';
import type { Stage } from '../../stage/stage.js';
import type { Client } from '../client.js';
import { toastFailure } from './toast.js';
import type { Tools } from './tools.js';

/** How long the pointer has to rest, in milliseconds. */
const REST = 150;
/** By how many pixels a pointer, and a finger, may miss. */
const POINTER_SLACK = 4;
const FINGER_SLACK = 14;
const LABEL_GAP = 8;

/** By how many cells the cursor may miss an object. */
export function slackIn({ view, cursor }: Stage): bigint {
  const { level, size } = scaleOf(view);
  return BigInt(Math.floor((cursor?.isFinger ? FINGER_SLACK : POINTER_SLACK) / size)) << BigInt(level);
}

/** Names the object under the cursor, and selects it on a double click. */
export class ObjectLabel {
  private readonly label = element('object-label');
  private asked = '';
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly client: Client,
    private readonly stage: Stage,
    private readonly tools: Tools,
  ) {
    stage.canvas.addEventListener('dblclick', (event) => {
      if (!this.pointing) return;
      tools.choose('select');
      toastFailure(client.call('selectObject', stage.cellAt(stage.pointAt(event)), slackIn(stage)));
    });
  }

  show(status: Status): void {
    const cell = this.pointing && status.activity === 'paused' ? this.stage.cursor?.cell : undefined;
    const slack = slackIn(this.stage);
    const question = cell ? [cell.x, cell.y, slack, status.generation, status.revision].join() : '';
    if (question !== this.asked) {
      this.asked = question;
      clearTimeout(this.timer);
      this.timer = setTimeout(() => toastFailure(this.client.call('pointAt', cell, slack)), REST);
    }
    showText(element('task'), status.task ?? '');
    element('parts').hidden = !status.parts;
    this.showLabel(status.pointed);
  }

  private get pointing(): boolean {
    return this.tools.current === 'pan' || this.tools.current === 'select';
  }

  /** Above the object, as far as there is room. */
  private showLabel(pointed: Status['pointed']): void {
    const { label } = this;
    label.hidden = !pointed;
    if (!pointed) return;
    showText(label, pointed.label);
    const { view, canvas } = this.stage;
    const { x, y } = pointOf(view, pointed.box);
    const ratio = canvas.clientWidth / view.width;
    const within = (place: number, most: number): string =>
      `${Math.max(LABEL_GAP, Math.min(place, most - LABEL_GAP))}px`;
    label.style.left = within(x * ratio, canvas.clientWidth - label.offsetWidth);
    label.style.top = within(y * ratio - label.offsetHeight - LABEL_GAP, canvas.clientHeight - label.offsetHeight);
  }
}
