import type { Box } from '../../index.js';
import {
  type Camera,
  type CellPosition,
  cellAt,
  HOME,
  type PixelPoint,
  panned,
  shownZoom,
  type View,
  zoomed,
} from '../camera.js';
import type { Follow, Frame, Sight, Status } from '../protocol.js';
import { type Appearance, type Inks, inksIn, schemeIn } from './appearance.js';
import { Glide } from './glide.js';
import { paintPattern } from './painter.js';

export interface StageOptions {
  readonly camera?: Camera;
  readonly appearance: Appearance;
  /** What lies over the canvas, and should not cover a fitted pattern. */
  readonly toolbars?: readonly HTMLElement[];
  look(sight: Sight, ready: boolean): void;
  /** Paints over the cells. */
  overlay(canvas: CanvasRenderingContext2D, view: View, inks: Inks): void;
  afterPaint?(): void;
  resized?(): void;
}

/** The canvas: it holds the camera, asks for frames and paints them. */
export class Stage {
  view: View;
  follow: Follow = false;
  /** The cell under the pointer or the keyboard's cursor, and whether to mark it. */
  cursor: { cell: CellPosition; marked: boolean; isFinger?: boolean } | undefined;
  /** A selection being dragged out, shown instead of the worker's. */
  marquee: Box | undefined;
  appearance: Appearance;
  /** Whether the user has moved the camera since it was last set. */
  wasMoved = false;
  /** While a pointer is down, the cells stay under it even if the canvas changes its size. */
  isPressed = false;

  private readonly context: CanvasRenderingContext2D;
  private readonly glide = new Glide();
  private frame: Frame | undefined;
  /** While zooming in, the frame from before has the edges that newer ones lack. */
  private backdrop: Frame | undefined;
  private bounds: DOMRect | undefined;
  private ready = true;
  private repaintDue = false;
  /** Screen pixels to each of the view's. It is whole, so that cells are sharp on every screen. */
  private density = 1;

  constructor(
    readonly canvas: HTMLCanvasElement,
    private readonly options: StageOptions,
  ) {
    this.context = canvas.getContext('2d', { alpha: false }) as CanvasRenderingContext2D;
    this.appearance = options.appearance;
    this.view = { ...(options.camera ?? HOME), width: 1, height: 1 };
    this.measure();
    const observer = new ResizeObserver(() => {
      const { width, height } = this.view;
      this.measure();
      this.paint();
      if (width !== this.view.width || height !== this.view.height) options.resized?.();
    });
    for (const box of [canvas, ...(options.toolbars ?? [])]) observer.observe(box);
  }

  get status(): Status | undefined {
    return this.frame?.status;
  }

  get selection(): Box | null {
    return this.marquee ?? this.frame?.status.selection ?? null;
  }

  /** Takes the camera over, so it stops following. */
  moveTo(view: View): void {
    this.view = view;
    this.follow = false;
    this.wasMoved = true;
    this.repaint();
  }

  /** A following camera goes on following, at the new zoom. */
  zoom(steps: number, anchor?: PixelPoint): void {
    this.view = zoomed(this.view, steps, this.follow ? undefined : anchor);
    this.follow &&= 'place';
    this.wasMoved = true;
    this.repaint();
  }

  setFollow(follow: boolean | Follow): void {
    this.follow = follow === true ? 'place and zoom' : follow;
    this.repaint();
  }

  show(frame: Frame): void {
    const last = this.frame;
    if (last?.status.opening !== frame.status.opening) this.glide.leap();
    if (last && !this.backdrop && shownZoom(frame.camera) > shownZoom(last.camera)) this.backdrop = last;
    else last?.image.close();
    this.frame = frame;
    this.view = { ...this.view, ...frame.status.shape };
    const { steering, camera } = frame;
    if (steering === 'command' || (steering && this.follow === 'place and zoom'))
      this.view = { ...this.view, ...camera };
    else if (steering && this.follow) this.view = { ...this.view, x: camera.x, y: camera.y };
    this.ready = true;
    this.repaint();
  }

  setAppearance(appearance: Appearance): void {
    this.appearance = appearance;
    this.repaint();
  }

  repaint(): void {
    if (this.repaintDue) return;
    this.repaintDue = true;
    requestAnimationFrame(() => {
      this.repaintDue = false;
      this.paint();
    });
  }

  pointAt({ clientX, clientY }: MouseEvent): PixelPoint {
    const { left, top } = this.canvas.getBoundingClientRect();
    const ratio = devicePixelRatio / this.density;
    return { x: (clientX - left) * ratio, y: (clientY - top) * ratio };
  }

  cellAt(point: PixelPoint): CellPosition {
    return cellAt(this.view, point);
  }

  /** The view as a PNG file, without selection or cursor. */
  picture(): Promise<Blob | null> {
    this.paintPattern(this.view);
    this.repaint();
    return new Promise((resolve) => this.canvas.toBlob(resolve));
  }

  private measure(): void {
    const bounds = this.canvas.getBoundingClientRect();
    const [width, height] = [bounds.width, bounds.height].map((side) => Math.round(side * devicePixelRatio) || 1);
    this.density = Math.max(1, Math.round(devicePixelRatio));
    Object.assign(this.canvas, { width, height });
    this.context.scale(this.density, this.density);
    const { density } = this;
    this.view = { ...this.view, width: Math.ceil(width / density), height: Math.ceil(height / density), density };
    // A message or a bar that comes or goes must not move the cells from under a finger, or between two taps.
    const isSlight =
      this.bounds?.width === bounds.width && Math.abs(this.bounds.height - bounds.height) < innerHeight / 4;
    if (this.bounds && (this.isPressed || (isSlight && !this.follow))) {
      const shift = bounds.top + bounds.height / 2 - this.bounds.top - this.bounds.height / 2;
      this.view = panned(this.view, 0, (shift * devicePixelRatio) / density);
    }
    this.bounds = bounds;
    this.measureToolbars(bounds);
  }

  /** A row takes room from the top or bottom, and a column from a side. */
  private measureToolbars({ left, right, top, bottom }: DOMRect): void {
    let [x, y] = [0, 0];
    for (const toolbar of this.options.toolbars ?? []) {
      const box = toolbar.getBoundingClientRect();
      if (box.width > box.height) y = Math.max(y, Math.min(box.bottom - top, bottom - box.top));
      else if (box.width > 0) x = Math.max(x, Math.min(box.right - left, right - box.left));
    }
    const ratio = devicePixelRatio / this.density;
    this.view = { ...this.view, coveredX: x * ratio, coveredY: y * ratio };
  }

  private paintPattern(view: View): Inks {
    const { context, appearance, frame, backdrop } = this;
    const inks = inksIn(appearance, frame?.status.ground);
    paintPattern(
      context,
      view,
      [backdrop, frame].filter((one) => one !== undefined),
      inks,
      appearance,
    );
    return inks;
  }

  private paint(): void {
    this.options.look({ view: this.view, scheme: schemeIn(this.appearance), follow: this.follow }, this.ready);
    this.ready = false;
    const view = this.glide.toward(this.view);
    if (view.isGliding) this.repaint();
    else {
      this.backdrop?.image.close();
      this.backdrop = undefined;
    }
    this.options.overlay(this.context, view, this.paintPattern(view));
    this.options.afterPaint?.();
  }
}
