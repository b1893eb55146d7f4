// What `import 'lifekit/element'` gives, and dist/viewer/life-viewer.js: it defines <life-viewer>.
import { toCount } from '../../pattern/arguments.js';
import { make, prefersLessMotion } from '../dom.js';
import type { Follow, Frame } from '../protocol.js';
import { appearanceOf } from './appearance.js';
import { Face } from './face.js';
import { Playback } from './playback.js';
import type { Opened } from './protocol.js';

/** Filled in by scripts/build/element.mjs. */
declare const STYLE: string;
declare const ICONS: string;

/** A server has no elements, and may still import this. */
const ElementBase = (globalThis.HTMLElement ?? Object) as typeof HTMLElement;

/** A bundler renames this script, and leaves the viewer behind. */
const EDITOR = /^[^?#]*\/(?=life-viewer\.js(?:[?#]|$))/.exec(import.meta.url)?.[0].concat('index.html') ?? '';

/** A change to one of these opens the pattern anew. */
const SOURCES = ['src', 'pattern', 'rule', 'script'];
const TEXTS = [...SOURCES, 'editor', 'theme'];
const FLAGS = ['autoplay', 'follow'];

/** JSX hands a property the text of an attribute. */
const isOn = (value: unknown): boolean => value === '' || (!!value && value !== 'false');

let styleSheet: CSSStyleSheet | undefined;

/** `<life-viewer>`. Its pattern is its `src`, its `pattern` attribute or its text. */
export class LifeViewerElement extends ElementBase {
  /** @internal */
  static readonly observedAttributes = [...TEXTS, ...FLAGS];

  // These reflect their attributes.
  declare src: string;
  declare pattern: string;
  declare rule: string;
  declare script: string;
  declare editor: string;
  declare theme: string;

  static {
    for (const name of TEXTS) {
      Object.defineProperty(LifeViewerElement.prototype, name, {
        get(this: Element): string {
          return this.getAttribute(name) ?? '';
        },
        set(this: Element, value: string | null | undefined): void {
          if (value === null || value === undefined) this.removeAttribute(name);
          else this.setAttribute(name, value);
        },
      });
    }
  }

  /** It is there from the start, so that Tab stops at an element that has not been seen. */
  readonly #canvas = Object.assign(make('canvas'), { tabIndex: 0, role: 'application', ariaLabel: 'Pattern' });
  readonly #box = make('div', Object.assign(make('div', this.#canvas), { className: 'stage' }));
  /** The script's WIDTH and HEIGHT. As rules for `:host`, they give way to the page's. */
  readonly #size = new CSSStyleSheet();
  readonly #sight = new IntersectionObserver((entries) => this.#setSeen(!!entries.at(-1)?.isIntersecting));
  readonly #text = new MutationObserver(() => this.#reopen());
  readonly #darkness = matchMedia('(prefers-color-scheme: dark)');
  /** Both wait until the element is first seen or used. */
  #face: Face | undefined;
  #playback: Playback | undefined;
  #opened: Opened | undefined;
  #seen = false;
  #isOnShow = false;
  /** The worker draws no further frame until this one has been shown. */
  #unseenFrame: Frame | undefined;

  /** @internal */
  constructor() {
    super();
    if (!styleSheet) {
      styleSheet = new CSSStyleSheet();
      styleSheet.replaceSync(STYLE);
    }
    const root = this.attachShadow({ mode: 'open' });
    root.adoptedStyleSheets = [styleSheet, this.#size];
    root.innerHTML = ICONS;
    root.append(Object.assign(this.#box, { className: 'box' }));
    this.#canvas.onfocus = (): unknown => this.#ownFace();
    this.#text.observe(this, { childList: true, characterData: true, subtree: true });
  }

  /** Frameworks write a flag that is off as `"false"`. */
  get autoplay(): boolean {
    return (this.getAttribute('autoplay') ?? 'false') !== 'false';
  }

  set autoplay(value: boolean) {
    if (isOn(value)) this.setAttribute('autoplay', '');
    else this.removeAttribute('autoplay');
  }

  /** Unless it is set, it is on where no script sets a camera. */
  get follow(): boolean {
    return this.#usualFollow() !== false;
  }

  set follow(value: boolean) {
    if (value === null || value === undefined) this.removeAttribute('follow');
    else this.setAttribute('follow', String(isOn(value)));
  }

  /** Loads the pattern, in view or not. It rejects if that is broken or replaced, or the element removed. */
  get ready(): Promise<void> {
    return this.#current().ready;
  }

  /** As last shown or reached. It is 0 until the pattern has loaded, and so is `population`. */
  get generation(): bigint {
    return this.#playback?.figures.generation ?? 0n;
  }

  get population(): bigint {
    return this.#playback?.figures.population ?? 0n;
  }

  /** Time passes only while the element is in view. */
  play(): void {
    this.#current().send('play', true);
  }

  pause(): void {
    this.#current().send('play', false);
  }

  /** Pauses, and goes back to the pattern and the view as they were at first. */
  reset(): void {
    this.#resetFollow();
    this.#current().send('reset');
  }

  /** Advances and pauses, in view or not; 0 only waits for the pattern. It resolves on arrival, or when `play`, `pause` or `reset` ends the trip. */
  async step(generations: number | bigint = 1): Promise<void> {
    await this.#current().step(toCount(generations, 'the number of generations'));
  }

  /** @internal */
  connectedCallback(): void {
    // A property that was set before the element was defined hides the real one.
    for (const name of LifeViewerElement.observedAttributes.filter((own) => Object.hasOwn(this, own))) {
      const value = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    this.#sight.observe(this);
    this.#darkness.onchange = (): void => this.#dress();
  }

  /** @internal */
  disconnectedCallback(): void {
    // An element that only moves is back at once.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.#sight.disconnect();
      this.#darkness.onchange = null;
      this.#seen = false;
      this.#reopen();
    });
  }

  /** @internal */
  attributeChangedCallback(name: string, before: string | null, after: string | null): void {
    if (before === after) return;
    if (SOURCES.includes(name)) this.#reopen();
    else if (name === 'follow') this.#resetFollow();
    else if (name !== 'autoplay') this.#dress();
    else if (this.#opened) this.#playback?.send('play', this.autoplay && !prefersLessMotion());
  }

  #usualFollow(): Follow {
    const { autofit, track, zoom, x, y } = this.#opened?.script ?? {};
    const wish = this.getAttribute('follow');
    if (wish === 'false') return false;
    if (autofit) return 'place and zoom';
    if (!track && wish === null && (autofit === false || (zoom ?? x ?? y) !== undefined)) return false;
    return track || zoom ? 'place' : 'place and zoom';
  }

  #resetFollow(): void {
    if (!this.#face) return;
    this.#face.stage.wasMoved = false;
    this.#face.stage.setFollow(this.#usualFollow());
  }

  #dress(): void {
    if (!this.#face || !this.#opened) return;
    this.#face.showOpened(this.#opened, this.getAttribute('editor') ?? EDITOR);
    this.#face.stage.setAppearance(appearanceOf(this.#opened.script, this.theme, this.#darkness.matches));
  }

  #reopen(): void {
    this.#playback?.end();
    this.#playback = this.#opened = this.#unseenFrame = undefined;
    this.#isOnShow = false;
    this.#face?.showLoading();
    // Later, since more attributes may be about to change.
    queueMicrotask(() => this.#seen && this.#current());
  }

  #current(): Playback {
    if (this.#text.takeRecords().length > 0) this.#reopen();
    if (this.#playback) return this.#playback;
    const playback: Playback = new Playback(this, {
      opened: (opened) => this.#showOpened(opened),
      frame: (frame) => {
        this.#unseenFrame = frame;
        this.#show();
      },
      figures: (figures) => this.#face?.showFigures(figures),
      problem: (text) => this.#ownFace().showProblem(text, playback.hasEnded),
    });
    playback.send('setSeen', this.#seen);
    this.#playback = playback;
    return playback;
  }

  #ownFace(): Face {
    this.#face ??= new Face(this.#box, this.#canvas, {
      toggle: () => this.#current().send('play'),
      step: () => this.#current().send('step', BigInt(this.#opened?.script.step ?? 1)),
      reset: () => this.reset(),
      fit: () => this.#current().send('fit'),
      lookAtStart: () => this.#current().send('lookAtStart'),
      look: (sight, ready) => this.#isOnShow && this.#playback?.look(sight, ready),
    });
    return this.#face;
  }

  #setSeen(seen: boolean): void {
    this.#seen = seen;
    if (seen) this.#ownFace();
    if (seen || this.#playback) this.#current().send('setSeen', seen);
    this.#show();
  }

  /** Until the element is seen, its canvas may have no size to fit a pattern to. */
  #show(): void {
    if (!this.#seen || !this.#opened || !this.#playback || this.#playback.hasEnded) return;
    const face = this.#ownFace();
    if (!this.#isOnShow) {
      this.#dress();
      this.#resetFollow();
    }
    this.#isOnShow = true;
    face.showFigures(this.#playback.figures);
    if (this.#unseenFrame) face.showFrame(this.#unseenFrame);
    this.#unseenFrame = undefined;
  }

  #showOpened(opened: Opened): boolean {
    this.#opened = opened;
    const { width, height, autostart } = opened.script;
    this.#size.replaceSync(`:host{${width ? `width:${width}px;` : ''}${height ? `height:${height}px` : ''}}`);
    this.#show();
    return (autostart || this.autoplay) && !prefersLessMotion();
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'life-viewer': LifeViewerElement;
  }
}

if (globalThis.customElements && !customElements.get('life-viewer'))
  customElements.define('life-viewer', LifeViewerElement);
