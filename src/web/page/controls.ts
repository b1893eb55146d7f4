import { dressButton, element, isTyping, make } from '../dom.js';
import { keyName } from '../keys.js';
import type { Status } from '../protocol.js';
import { dismissErrors, toastFailure } from './panels/toast.js';

/** Something that the user can do, by a button with its name in `data-action`, by a key, or both. */
export interface Action {
  run(): unknown;
  /** Spelt as `keyName` does. The first is the one shown. */
  readonly keys?: readonly string[];
  /** The keys are listed, but left to the browser. */
  readonly keysAreNative?: boolean;
  /** The keys work even in a text field. */
  readonly keysWorkAnywhere?: boolean;
  /** For the list of shortcuts. By default it is the button's label. */
  readonly label?: string;
  enabled?(status: Status): boolean;
  pressed?(): boolean;
}

/** Whether the focused control has its own use for the key. */
function belongsToControl(event: KeyboardEvent, key: string): boolean {
  const within = (selector: string): boolean => event.target instanceof Element && !!event.target.closest(selector);
  if (isTyping(event) || document.querySelector('dialog[open], :popover-open')) return true;
  if (key === 'Space' || key === 'Enter') return within('button, a, select, [type="checkbox"]');
  if (key === 'Ctrl+C') return !getSelection()?.isCollapsed;
  return key.startsWith('Arrow') && within('input, aside');
}

/** Ties the actions to their buttons and keys, and lists the keys in the help. */
export class Controls {
  private readonly buttons = [...document.querySelectorAll<HTMLElement>('[data-action]')];
  private status: Status | undefined;

  constructor(
    private readonly actions: Record<string, Action>,
    otherKeys: (event: KeyboardEvent) => boolean,
  ) {
    for (const [name, { keys, label }] of Object.entries(actions)) {
      const button = this.buttons.find((candidate) => candidate.dataset.action === name);
      if (button) button.addEventListener('click', (event) => this.click(name, event));
      if (!keys) continue;
      const words = label ?? button?.textContent ?? '';
      const shown = /Mac|iP/.test(navigator.platform) ? keys[0].replace('Ctrl+', '⌘') : keys[0];
      if (button) button.title = `${words} (${shown})`;
      element('shortcuts').append(make('div', make('dt', words), make('dd', make('kbd', shown))));
    }
    for (const button of document.querySelectorAll<HTMLElement>('[data-icon]')) {
      dressButton(button, button.dataset.icon as string, button.textContent ?? '');
    }

    addEventListener('keydown', (event) => {
      const key = keyName(event);
      if (key === 'Escape' && isTyping(event) && !document.querySelector('dialog[open]')) element('cells').focus();
      if (event.altKey && !event.getModifierState('AltGraph')) return;
      const action = Object.values(actions).find(({ keys, keysAreNative }) => !keysAreNative && keys?.includes(key));
      if (!action?.keysWorkAnywhere && belongsToControl(event, key)) return;
      if (action) this.perform(action);
      if (action || otherKeys(event)) event.preventDefault();
    });
    // The canvas takes no text selection, so the browser would keep the old one, and copy it.
    element('cells').addEventListener('pointerdown', () => getSelection()?.removeAllRanges());
    // After a choice with the mouse, the keys are for the pattern again.
    let byPointer = false;
    for (const type of ['pointerdown', 'keydown']) {
      addEventListener(type, () => {
        byPointer = type === 'pointerdown';
      });
    }
    addEventListener('change', ({ target }) => {
      if (byPointer && target instanceof Element && target.matches('select, [type="checkbox"]'))
        element('cells').focus();
    });
  }

  show(status: Status): void {
    this.status = status;
    for (const button of this.buttons) {
      const { enabled, pressed } = this.actions[button.dataset.action as string];
      // Not `disabled`, which would throw the keyboard's focus away.
      if (enabled) button.ariaDisabled = String(!enabled(status));
      if (pressed) button.ariaPressed = String(pressed());
    }
    const [icon, label] = status.activity === 'paused' ? ['play', 'Play'] : ['pause', 'Pause'];
    if (element('play').textContent !== label) dressButton(element('play'), icon, label);
  }

  private click(name: string, event: MouseEvent): void {
    // After a click with the mouse, Space should play, not press the button again.
    if (event.detail > 0) element('cells').focus();
    this.perform(this.actions[name]);
  }

  private perform(action: Action): void {
    dismissErrors();
    if (!(document.activeElement instanceof HTMLInputElement)) getSelection()?.removeAllRanges();
    toastFailure(action.run());
    if (this.status) this.show(this.status);
  }
}
