import type { KnownObject } from '../../objects/classifier.js';

/** What a soup has left. One list serves for soup after soup, as an array that is emptied would give up its memory. */
export class ObjectList {
  /** Only the first `length` are in use. */
  readonly items: KnownObject[] = [];
  length = 0;

  add(objects: readonly KnownObject[]): void {
    for (let index = 0; index < objects.length; index++) this.items[this.length++] = objects[index];
  }
}
