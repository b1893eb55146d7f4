import { panned } from '../camera.js';
import { dressButton, make, showText } from '../dom.js';
import { ARROW_KEYS, keyName } from '../keys.js';
import { formatCount } from '../numbers.js';
import type { Frame, Sight } from '../protocol.js';
import { listenToPointer } from '../stage/pointer.js';
import { Stage } from '../stage/stage.js';
import { paintLabels } from './labels.js';
import type { ElementStatus, Opened } from './protocol.js';

/** What the controls ask of the pattern. */
export interface Requests {
  toggle(): void;
  step(): void;
  reset(): void;
  fit(): void;
  lookAtStart(): void;
  look(sight: Sight, ready: boolean): void;
}

const PAN_PIXELS = 40;

function classed<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  return Object.assign(make(tag, ...children), { className });
}

function dress<Control extends HTMLElement>(control: Control, icon: string, label: string): Control {
  control.title = label;
  dressButton(control, icon, label);
  return control;
}

/** What an element shows: the viewer's stage, and a row of controls. */
export class Face {
  readonly stage: Stage;
  private readonly warnings = classed('p', 'warnings');
  private readonly problem = classed('p', 'problem');
  private readonly generation = make('b');
  private readonly population = make('b');
  private readonly link = dress(make('a'), 'draw', 'Open in the editor');
  private readonly toggle: HTMLButtonElement;
  private isPaused = true;
  private opened: Opened | undefined;

  constructor(
    private readonly box: HTMLElement,
    private readonly canvas: HTMLCanvasElement,
    requests: Requests,
  ) {
    const keys = new Map<string, () => void>();
    const button = (icon: string, label: string, shortcuts: string, onclick: () => void): HTMLButtonElement => {
      for (const key of shortcuts.split(' ')) keys.set(key, onclick);
      return Object.assign(dress(classed('button', icon), icon, label), { onclick });
    };
    const fit = (): void => {
      this.stage.setFollow(true);
      requests.fit();
    };
    this.toggle = button('play', 'Play', 'Space', requests.toggle);
    const figures = [make('span', 'Generation ', this.generation), make('span', 'Population ', this.population)];
    const controls = [
      this.toggle,
      button('step', 'Step', '.', requests.step),
      button('reset', 'Reset', '0', requests.reset),
      classed('div', 'figures', ...figures),
      button('minus', 'Zoom out', '-', () => this.stage.zoom(-1)),
      button('plus', 'Zoom in', '+ =', () => this.stage.zoom(1)),
      button('fit', 'Fit and follow', 'F', fit),
      Object.assign(this.link, { target: '_blank' }),
    ];
    this.problem.role = 'status';
    canvas.after(classed('p', 'loading', 'Loading…'), this.problem);
    box.append(this.warnings, classed('div', 'bar', ...controls));

    this.stage = new Stage(canvas, {
      appearance: { theme: 'plain', isDark: false, grid: false },
      look: requests.look,
      overlay: (context, view, inks) => {
        const [{ opened }, { status }] = [this, this.stage];
        if (opened?.script.labels && status) paintLabels(context, view, inks, opened.script, status);
      },
      resized: () => {
        if (!this.opened) return;
        if (this.stage.follow === 'place and zoom') requests.fit();
        else if (!this.stage.wasMoved) requests.lookAtStart();
      },
    });
    listenToPointer(this.stage, { begin: () => undefined, hover(): void {} });
    for (const [key, [dx, dy]] of Object.entries(ARROW_KEYS))
      keys.set(key, () => this.stage.moveTo(panned(this.stage.view, dx * PAN_PIXELS, dy * PAN_PIXELS)));
    this.listen(keys);
    this.showLoading();
  }

  showOpened(opened: Opened, editor: string): void {
    const { fragment, warnings } = opened;
    this.opened = opened;
    showText(this.warnings, warnings.map((text) => `${text[0].toUpperCase()}${text.slice(1)}.`).join(' '));
    this.link.hidden = !fragment || !editor;
    this.link.href = `${editor}#${fragment}`;
  }

  showFrame(frame: Frame): void {
    const { name = 'Pattern', rule } = frame.status;
    const label = `${name}, ${rule}. Space plays, arrows pan, + and - zoom.`;
    if (this.canvas.ariaLabel !== label) this.canvas.ariaLabel = label;
    this.box.dataset.state = 'open';
    this.stage.show(frame);
  }

  showFigures({ generation, population, activity }: ElementStatus): void {
    showText(this.generation, formatCount(generation, 9));
    showText(this.population, formatCount(population, 9));
    if (this.isPaused === (activity === 'paused')) return;
    this.isPaused = !this.isPaused;
    dress(this.toggle, this.isPaused ? 'play' : 'pause', this.isPaused ? 'Play' : 'Pause');
    if (!this.isPaused) this.showProblem('', false);
  }

  /** After a fatal one there is no pattern to control. */
  showProblem(text: string, isFatal: boolean): void {
    showText(this.problem, text);
    if (isFatal) this.box.dataset.state = 'failed';
  }

  showLoading(): void {
    this.opened = undefined;
    this.link.hidden = true;
    showText(this.warnings, '');
    this.showProblem('', false);
    this.box.dataset.state = 'loading';
  }

  private listen(keys: ReadonlyMap<string, () => void>): void {
    const { box, canvas } = this;
    box.addEventListener('keydown', (event) => {
      const action = keys.get(keyName(event));
      const pressesButton = event.key === ' ' && event.target !== canvas;
      if (!action || pressesButton || event.altKey) return;
      event.preventDefault();
      action();
    });
    // A reader who scrolls past should not get caught: wheel and finger are the page's until the cells have the focus.
    const guard = (event: WheelEvent | PointerEvent): void => {
      const scrolls = 'pointerType' in event ? event.pointerType === 'touch' : !event.ctrlKey;
      if (scrolls && !canvas.matches(':focus')) event.stopPropagation();
    };
    for (const type of ['wheel', 'pointerdown'] as const)
      box.addEventListener(type, guard, { capture: true, passive: true });
    canvas.onclick = (): void => canvas.focus({ preventScroll: true });
  }
}
