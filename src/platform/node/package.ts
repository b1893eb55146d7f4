// Finds lifekit's own files and dependencies, also from a program that has bundled it.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';

/** A digest of the sources. The bundler defines it; it does not exist in them. */
declare const BUILD_ID: string | undefined;
/** Defined for the command, which always lies in its package, and so saves the search for it. */
declare const IS_COMMAND: true | undefined;

let found: NodeJS.Require | undefined;

function find(): NodeJS.Require {
  // A CommonJS bundle has an empty `import.meta`.
  const here = createRequire(import.meta.url ?? __filename);
  if (typeof IS_COMMAND !== 'undefined') return here;
  try {
    return createRequire(here.resolve('lifekit/package.json'));
  } catch {
    // A bundle may be shipped without the package.
    return here;
  }
}

/** The `require` of the installed package. */
export function packageRequire(): NodeJS.Require {
  found ??= find();
  return found;
}

/** The path of a file in dist/. One of another build would not understand this code, and is refused. */
export function distFile(name: string): string {
  if (typeof IS_COMMAND !== 'undefined') return fileURLToPath(new URL(name, import.meta.url));
  const { resolve } = packageRequire();
  if (typeof BUILD_ID !== 'undefined' && readFileSync(resolve('#dist/build-id'), 'latin1') !== BUILD_ID)
    throw new Error('the installed lifekit is another build than the one that is running');
  return resolve(`#dist/${name}`);
}
