// What the light worker has for formats/object-names.ts. The full one knows those names.
import type * as all from '../../../formats/object-names.js';

export const OBJECT_NAMES: typeof all.OBJECT_NAMES = {};
