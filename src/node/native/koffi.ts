import { createRequire } from 'node:module';
import type Koffi from 'koffi';
import { whileSettingUp } from './set-up-lock.js';

/** What `declare` makes with koffi, or the reason why that cannot be had. */
export function withKoffi<T>(declare: (koffi: typeof Koffi) => T): T | string {
  try {
    return whileSettingUp(() => declare(createRequire(import.meta.url)('koffi')));
  } catch {
    return 'the optional package koffi is not installed, or does not load';
  }
}
