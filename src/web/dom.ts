export const element = <Kind extends HTMLElement = HTMLElement>(id: string): Kind =>
  document.getElementById(id) as Kind;

/** Makes an element. Strings among its children become text, never markup. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** Leaves equal text alone, so that a frame causes no layout and drops no text selection. */
export function showText(target: Element, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

/** Puts an icon from icons.svg before the button's label, and makes the label the tooltip of a bare icon. */
export function dressButton(button: HTMLElement, icon: string, label: string): void {
  button.innerHTML = `<svg viewBox="0 0 24 24" aria-hidden="true"><use href="#icon-${icon}"/></svg>`;
  button.append(make('span', label));
  button.title ||= label;
}

/** A colour of the page, light or dark as it is now, by its name in theme.css. */
export function pageColour(name: string): string {
  const colour = getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
  // The bundler shortens #ffffff to #fff.
  return colour.length === 4 ? colour.replace(/\w/g, '$&$&') : colour;
}

export const prefersLessMotion = (): boolean => matchMedia('(prefers-reduced-motion: reduce)').matches;

/** Whether the event belongs to a text field. */
export const isTyping = ({ target }: Event): boolean =>
  target instanceof Element && target.matches('input:not([type="range"], [type="checkbox"]), textarea');
