import type { TableRule } from '../../rule/table/rule.js';
import { byteEngines } from '../bytes/index.js';
import type { EngineKind } from '../engine.js';
import { tableStepper } from './stepper.js';

export const tableEngines: Record<'dense' | 'tiles', EngineKind<TableRule>> = byteEngines<TableRule>(
  'table',
  tableStepper,
);
