import type { TableRule } from './rule.js';
import { vonNeumannRule } from './von-neumann.js';
import { wireWorld } from './wireworld.js';

/** What builds the built-in table of this name, in any case. Names with a hyphen are old spellings. */
export function builtInTable(name: string): (() => TableRule) | undefined {
  switch (name.toLowerCase()) {
    case 'wireworld':
      return wireWorld;
    case 'jvn29':
    case 'jvn-29':
      return () => vonNeumannRule('JvN29');
    case 'nobili32':
    case 'jvn-32':
      return () => vonNeumannRule('Nobili32');
    case 'hutton32':
    case 'modjvn-32':
      return () => vonNeumannRule('Hutton32');
    default:
      return undefined;
  }
}

export const readTableRule = (text: string): TableRule | undefined => builtInTable(text)?.();
