import type { TableRule } from './rule.js';
import { wireWorld } from './wireworld.js';

/** The built-in table of this name. */
export const readTableRule = (text: string): TableRule | undefined =>
  text.toLowerCase() === 'wireworld' ? wireWorld() : undefined;
