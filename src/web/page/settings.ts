import { THEME_NAMES, type ThemeName } from '../../view/themes.js';
import type { Camera } from '../camera.js';
import { storageKey, type WorkMark } from '../protocol.js';

/** What the page remembers besides the pattern, as JSON. See docs/contributing.md. */
export interface PageSettings {
  theme?: 'light' | 'dark';
  cellTheme?: ThemeName;
  speed?: string;
  follow?: boolean;
  playing?: boolean;
  panel?: boolean;
  camera?: Camera;
  /** The pattern that `camera`, `follow` and `playing` belong to. */
  work?: WorkMark;
  served?: string;
}

/** The session's storage is this tab's own; the local one is what a new tab starts from. */
const AREAS = ['sessionStorage', 'localStorage'] as const;
type StorageName = (typeof AREAS)[number];

const VERSION = 1;

function parseCamera(stored: Record<string, unknown> | undefined): Camera | undefined {
  const { x, y, zoom } = stored ?? {};
  const isWhole = (text: unknown): text is string => typeof text === 'string' && /^-?\d+$/.test(text);
  return isWhole(x) && isWhole(y) && typeof zoom === 'number' ? { x: BigInt(x), y: BigInt(y), zoom } : undefined;
}

/** Storage may be forbidden, full or damaged; the viewer then works with its defaults. */
export function loadSettings(area: StorageName): PageSettings | undefined {
  try {
    const { version, theme, cellTheme, speed, follow, playing, panel, camera, work, served } = JSON.parse(
      window[area][storageKey()],
    );
    if (version !== VERSION) return undefined;
    const flag = (value: unknown): boolean | undefined => (typeof value === 'boolean' ? value : undefined);
    return {
      theme: theme === 'light' || theme === 'dark' ? theme : undefined,
      cellTheme: THEME_NAMES.find((name) => name === cellTheme),
      speed: String(speed),
      follow: flag(follow),
      playing: flag(playing),
      panel: flag(panel),
      camera: parseCamera(camera),
      work: work ? { id: String(work.id), writer: String(work.writer) } : undefined,
      served: String(served),
    };
  } catch {
    return undefined;
  }
}

export function saveSettings(settings: PageSettings): void {
  const decimal = (_key: string, value: unknown): unknown => (typeof value === 'bigint' ? String(value) : value);
  try {
    for (const area of AREAS)
      window[area].setItem(storageKey(), JSON.stringify({ version: VERSION, ...settings }, decimal));
  } catch {
    // The worker warns when storage fails for the pattern, which is what matters.
  }
}
