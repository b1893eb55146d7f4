/** Without Shift, and with it. */
const KEYS_BY_PLACE: Record<string, string> = { Period: '.>', Comma: ',<', BracketLeft: '[{', BracketRight: ']}' };

/** Such as `F`, `Space` or `Ctrl+Shift+Z`. A letter of another alphabet counts as the key in its place on a US keyboard. */
export function keyName({ key, code, ctrlKey, metaKey, shiftKey, altKey }: KeyboardEvent): string {
  const isForeign = /^(?!\p{sc=Latin})[\p{L}\p{M}]$/u.test(key);
  const typed = isForeign ? (KEYS_BY_PLACE[code]?.[Number(shiftKey)] ?? code.replace(/^(Key|Digit)/, '')) : key;
  const name = typed === ' ' ? 'Space' : typed.length === 1 ? typed.toUpperCase() : typed;
  // Windows sends AltGr as Ctrl with Alt.
  return (ctrlKey && !altKey) || metaKey ? `Ctrl+${shiftKey ? 'Shift+' : ''}${name}` : name;
}

export const ARROW_KEYS: Readonly<Record<string, readonly [dx: number, dy: number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
