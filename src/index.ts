import { installPlatform, platform } from './base/platform.js';
import { portableGunzip } from './formats/stream/gzip-portable.js';

installPlatform({ gunzip: platform.gunzip ?? portableGunzip });

export * from './analysis/identify/public.js';
export type { Box } from './base/box.js';
export { LifeError, type LifeErrorCode } from './base/errors.js';
export * from './formats/public.js';
export * from './pattern/public.js';
export * from './rule/public.js';
export * from './search/public.js';
export * from './universe/public.js';
export * from './view/public.js';
