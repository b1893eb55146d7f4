// The light worker is the full one without the modules that scripts/build/element.mjs lists. That script puts
// `omitted` in the place of each of their exports.

let wasMissed = false;

function miss(): never {
  wasMissed = true;
  throw new Error('this part is not loaded');
}

/** Any use of it fails, as a function, a class or data. A class may still be declared to extend it. */
export const omitted: unknown = new Proxy(miss, {
  get: (target, key) => (key === 'prototype' ? target.prototype : miss()),
  ownKeys: miss,
  construct: miss,
});

/** What `action` gives, or nothing if it needed an omitted part, even where it caught the failure itself. */
export function unlessOmitted<T>(action: () => T): T | undefined {
  wasMissed = false;
  try {
    const result = action();
    return wasMissed ? undefined : result;
  } catch (error) {
    if (wasMissed) return undefined;
    throw error;
  }
}
