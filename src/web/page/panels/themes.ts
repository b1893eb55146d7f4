import { THEME_NAMES, type ThemeName } from '../../../view/themes.js';
import { element } from '../../dom.js';
import type { Status } from '../../protocol.js';
import type { Appearance } from '../../stage/appearance.js';
import type { PageSettings } from '../settings.js';

/** Whether the page is light or dark, and the theme of the cells. */
export class Themes {
  private readonly picker = element<HTMLSelectElement>('theme');
  private readonly systemIsDark = matchMedia('(prefers-color-scheme: dark)');

  constructor(
    private readonly settings: PageSettings,
    private readonly changed: () => void,
  ) {
    this.picker.append(...THEME_NAMES.map((name) => new Option(name[0].toUpperCase() + name.slice(1), name)));
    this.picker.onchange = (): void => this.choose(this.picker.value as ThemeName);
    this.systemIsDark.onchange = (): void => this.apply();
    this.dress();
  }

  get appearance(): Appearance {
    const { theme = this.system, cellTheme = 'plain' } = this.settings;
    return { theme: cellTheme, isDark: theme === 'dark', grid: true };
  }

  show({ ground }: Status): void {
    element('own-colours').hidden = !ground;
  }

  next(): void {
    this.choose(THEME_NAMES[(THEME_NAMES.indexOf(this.appearance.theme) + 1) % THEME_NAMES.length]);
  }

  /** Switching back to the system's choice follows the system again. */
  switchLight(): void {
    const theme = this.appearance.isDark ? 'light' : 'dark';
    this.settings.theme = theme === this.system ? undefined : theme;
    this.apply();
  }

  private get system(): 'dark' | 'light' {
    return this.systemIsDark.matches ? 'dark' : 'light';
  }

  private choose(theme: ThemeName): void {
    this.settings.cellTheme = theme;
    this.apply();
  }

  private apply(): void {
    this.dress();
    this.changed();
  }

  private dress(): void {
    const { theme, isDark } = this.appearance;
    document.documentElement.dataset.theme = isDark ? 'dark' : 'light';
    this.picker.value = theme;
  }
}
