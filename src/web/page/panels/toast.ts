import { messageOf } from '../../../base/errors.js';
import { dressButton, element, make } from '../../dom.js';
import type { Notice } from '../../protocol.js';

/** A button beside the message. */
export interface Offer {
  readonly label: string;
  accept(): void;
}

const READING_TIME = 6000;
const MOST_MESSAGES = 5;

/** By topic, or else by text. */
const shown = new Map<string, HTMLElement>();

function dismiss(which: (message: HTMLElement) => boolean): void {
  for (const [key, message] of shown) {
    if (!which(message)) continue;
    message.remove();
    shown.delete(key);
  }
}

export const dismissToasts = (): void => dismiss(() => true);

export const dismissErrors = (): void => dismiss((message) => message.classList.contains('error'));

/** An open dialog lies above everything outside it, and makes it inert, so the messages move in with it. */
export function placeToasts(): void {
  const home = document.querySelector('dialog[open]') ?? element('stage');
  const toasts = element('toasts');
  if (toasts.parentElement !== home) home.append(toasts);
  // A phone has room for only the newest.
  toasts.scrollTop = toasts.scrollHeight;
}

/** Messages stack up. An error stays until the user does something else. */
export function showNotice({ text, error = false, topic = text }: Notice, offer?: Offer): void {
  const earlier = shown.get(topic);
  dismiss((message) => message === earlier);
  if (!text) return;
  const message = make('div', Object.assign(make('p', text), { role: error ? 'alert' : 'status' }));
  message.className = error ? 'card error' : 'card';
  const close = (): void => dismiss((other) => other === message);
  if (offer) {
    const button = Object.assign(make('button', offer.label), { className: 'worded', onclick: close });
    button.addEventListener('click', offer.accept);
    message.append(button);
  }
  dressButton(message.appendChild(Object.assign(make('button'), { onclick: close })), 'close', 'Dismiss');
  const surplus = [...shown.values()].slice(0, 1 - MOST_MESSAGES);
  dismiss((other) => surplus.includes(other));
  shown.set(topic, message);
  element('toasts').append(message);
  placeToasts();
  if (!error) setTimeout(close, offer ? 2 * READING_TIME : READING_TIME);
}

export const toast = (text: string, offer?: Offer): void => showNotice({ text }, offer);

/** Lets work go on in the background, and shows its error if it fails. */
export function toastFailure(work: unknown): void {
  Promise.resolve(work).catch((error) => showNotice({ text: messageOf(error), error: true }));
}
