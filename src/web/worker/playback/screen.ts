import type { Box } from '../../../index.js';
import { Ages } from '../../../view/ages.js';
import { type Scheme, showsAges } from '../../../view/themes.js';
import { type Camera, cameraOf, fitted, isLost, type View } from '../../camera.js';
import type { Frame, Sight, Status } from '../../protocol.js';
import type { Opening, Workspace } from '../document/workspace.js';
import { picturedView } from '../drawing/pictures.js';
import type { Player } from './player.js';
import { followingCells, subjectOf } from './subject.js';

/** Drawn beyond each side of the view, so that a pan has something to show before its frame comes. */
const MARGIN = 48;
const SLOW_FRAME = 40;

const sameFields = <T extends object>(a: T, b: T): boolean =>
  Object.entries(a).every(([key, value]) => b[key as keyof T] === value);

/** Draws a frame whenever the page is ready for one and there is something new to show. */
export class Screen {
  /** Where a following camera is at each generation, if not with the cells. */
  track: ((generation: bigint) => Pick<Camera, 'x' | 'y'>) | undefined;
  private ages: { opening: Opening; ages: Ages } | undefined;
  private sight: Sight | undefined;
  private ready = false;
  private stale = false;
  private steer: ((view: View) => View) | undefined;
  private restEnd = 0;
  private onSeen: (() => void) | undefined;

  constructor(
    private readonly workspace: Workspace,
    private readonly player: Player,
    private readonly status: () => Status,
    private readonly send: (frame: Frame) => void,
  ) {}

  look(sight: Sight, ready: boolean): void {
    const last = this.sight;
    this.sight = sight;
    this.ready ||= ready;
    // Until the first change there is only a placeholder to draw.
    const shown = this.workspace.revision > 0;
    const same =
      last && sameFields(last.view, sight.view) && JSON.stringify(last.scheme) === JSON.stringify(sight.scheme);
    this.stale ||= shown && !(same && last.follow === sight.follow);
    this.draw();
  }

  invalidate(): void {
    this.stale = this.workspace.revision > 0;
    this.draw();
  }

  /** Chooses the camera of the next frame. */
  steerNext(steer: (view: View) => View): void {
    this.steer = steer;
  }

  fitNext(box?: Box | null): void {
    this.steerNext((view) => fitted(view, box ?? this.subject()));
  }

  /** Fits the pattern, unless it is in plain view. */
  findNext(): void {
    this.steerNext((view) => (isLost(view, this.subject()) ? fitted(view, this.subject()) : view));
  }

  /** Where the camera goes from that view. */
  followed(view: View): View {
    const [{ universe }, follow] = [this.workspace, this.sight?.follow];
    if (!follow) return view;
    return this.track
      ? { ...view, ...this.track(universe.generation) }
      : followingCells(view, universe, follow === 'place');
  }

  whenSeen(callback: () => void): void {
    if (this.stale && !this.resting) this.onSeen = callback;
    else callback();
  }

  /** After a slow frame, time passes unseen for as long as the frame took, so that drawing cannot starve running. */
  private get resting(): boolean {
    return this.player.activity !== 'paused' && !this.player.held && performance.now() < this.restEnd;
  }

  private subject(): Box | null {
    return subjectOf(this.workspace.universe);
  }

  /** They last for as long as the pattern is open, and they are shown. */
  private agesFor(scheme: Scheme): Ages | undefined {
    const { opening } = this.workspace;
    if (!showsAges(this.workspace.universe.data.space.rule, scheme)) this.ages = undefined;
    else if (this.ages?.opening !== opening) this.ages = { opening, ages: new Ages() };
    return this.ages?.ages;
  }

  private rest(time: number): void {
    this.restEnd = performance.now() + time;
    setTimeout(() => this.draw(), time + 2);
  }

  private draw(): void {
    if (!this.sight || !this.ready || !this.stale || this.resting) return;
    const started = performance.now();
    const { scheme, follow } = this.sight;
    const status = this.status();
    const asked = { ...this.sight.view, ...status.shape };
    const steering = this.steer ? 'command' : follow ? 'follow' : undefined;
    const view = this.steer?.(asked) ?? this.followed(asked);
    this.send({
      status,
      ...picturedView(this.workspace.universe, view, MARGIN, scheme, this.agesFor(scheme)),
      camera: cameraOf(view),
      steering,
    });
    this.sight = { ...this.sight, view };
    const cost = performance.now() - started;
    if (cost > SLOW_FRAME) this.rest(cost);
    this.ready = this.stale = false;
    this.steer = undefined;
    this.onSeen?.();
    this.onSeen = undefined;
  }
}
