import { distanceOf, shownZoom, type View } from '../camera.js';
import { prefersLessMotion } from '../dom.js';

const DURATION = 180;
/** A longer way is a leap. */
const MOST_STEPS = 5;
const FARTHEST_PIXELS = 4096;
const SHARES = 65536;

/** Smooth zoom. The camera is at its new zoom at once, and what is painted lags behind it. */
export class Glide {
  private last: { shown: View; zoom: number } | undefined;
  private lag: { x: bigint; y: bigint; steps: number; since: number } | undefined;

  /** The next view is shown as it is. */
  leap(): void {
    this.last = this.lag = undefined;
  }

  /** The view to paint now. */
  toward(target: View): View {
    const [now, zoom] = [performance.now(), shownZoom(target)];
    if (this.last && this.last.zoom !== zoom) {
      const { shown } = this.last;
      const lag = { x: shown.x - target.x, y: shown.y - target.y, steps: shownZoom(shown) - zoom, since: now };
      const isNear = Math.hypot(Number(lag.x), Number(lag.y)) * 2 ** zoom < distanceOf(FARTHEST_PIXELS);
      this.lag = isNear && Math.abs(lag.steps) <= MOST_STEPS && !prefersLessMotion() ? lag : undefined;
    }
    if (this.lag && now - this.lag.since >= DURATION) this.lag = undefined;
    this.last = { shown: this.lagging(target, zoom, now), zoom };
    return this.last.shown;
  }

  private lagging(target: View, zoom: number, now: number): View {
    if (!this.lag) return target;
    const { x, y, steps, since } = this.lag;
    const left = (1 - (now - since) / DURATION) ** 2;
    // The camera moves in step with the width of the view, which keeps the point under the pointer still.
    const share = BigInt(Math.round(SHARES * (steps ? (2 ** (-steps * left) - 1) / (2 ** -steps - 1) : left)));
    const part = (distance: bigint): bigint => (distance * share) / BigInt(SHARES);
    return { ...target, x: target.x + part(x), y: target.y + part(y), zoom: zoom + steps * left, isGliding: true };
  }
}
