import { LifeError } from '../base/errors.js';
import { describe } from '../pattern/arguments.js';

export type Boundary = 'zero' | 'reflect' | 'periodic';

const BOUNDARIES: readonly Boundary[] = ['zero', 'reflect', 'periodic'];

export function boundaryFrom(prefix: string): Boundary {
  const boundary =
    prefix === ''
      ? undefined
      : BOUNDARIES.find((name) => name.startsWith(String(prefix).replace(/^reflecting$/, 'reflect')));
  if (boundary) return boundary;
  throw new LifeError(
    'argument',
    `a boundary is zero, reflect or periodic, or a prefix of one, not ${describe(prefix)}`,
  );
}
