// What `import 'lifekit/element'` gives, and dist/viewer/life-viewer.js: it defines <life-viewer>.
import { toCount } from '../../pattern/arguments.js';
import { make } from '../dom.js';
import type { Frame } from '../protocol.js';
import { Face } from './face.js';
import { Playback } from './playback.js';
import type { Opened } from './protocol.js';

/** Filled in by scripts/build/element.mjs. */
declare const STYLE: string;
declare const ICONS: string;

/** A server has no elements, and may still import this. */
const ElementBase = (globalThis.HTMLElement ?? Object) as typeof HTMLElement;

const EDITOR = import.meta.url.replace(/[^/]*$/, 'index.html');

let styleSheet: CSSStyleSheet | undefined;

/** `<life-viewer>`. Its pattern is its `src`, its `pattern` attribute or its text. */
export class LifeViewerElement extends ElementBase {
  /** @internal */
  static readonly observedAttributes = ['src', 'pattern', 'rule'];

  readonly #box = Object.assign(make('div'), { className: 'box' });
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
    root.append(this.#box);
    this.#text.observe(this, { childList: true, characterData: true, subtree: true });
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
    this.#face?.stage.setFollow(false);
    this.#current().send('reset');
  }

  /** Advances and pauses, in view or not. It resolves on arrival, or when `play`, `pause` or `reset` ends the trip. */
  async step(generations: number | bigint = 1): Promise<void> {
    await this.#current().step(toCount(generations, 'the number of generations'));
  }

  /** @internal */
  connectedCallback(): void {
    this.#sight.observe(this);
    this.#darkness.onchange = (): void => this.#face?.stage.changeTheme();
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
  attributeChangedCallback(_name: string, before: string | null, after: string | null): void {
    if (before !== after) this.#reopen();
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
    this.#face ??= new Face(this.#box, {
      toggle: () => this.#current().send('play'),
      step: () => this.#current().send('step', BigInt(this.#opened?.script.step ?? 1)),
      reset: () => this.reset(),
      fit: () => this.#current().send('fit'),
      look: (sight, ready) => this.#isOnShow && this.#playback?.look(sight, ready),
    });
    return this.#face;
  }

  #setSeen(seen: boolean): void {
    this.#seen = seen;
    if (seen || this.#playback) this.#current().send('setSeen', seen);
    this.#show();
  }

  /** Until the element is seen, its canvas may have no size to fit a pattern to. */
  #show(): void {
    if (!this.#seen || !this.#opened || !this.#playback || this.#playback.hasEnded) return;
    const face = this.#ownFace();
    if (!this.#isOnShow) face.showOpened(this.#opened, this.getAttribute('editor') ?? EDITOR);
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
    return (autostart || this.hasAttribute('autoplay')) && !matchMedia('(prefers-reduced-motion: reduce)').matches;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'life-viewer': LifeViewerElement;
  }
}

if (globalThis.customElements && !customElements.get('life-viewer'))
  customElements.define('life-viewer', LifeViewerElement);
