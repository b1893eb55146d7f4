// Bundles <life-viewer>: life-viewer.js, a light worker for plain patterns, and a full one that loads when it is needed.
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { minify } from 'terser';

const FOLDER = 'src/web/element';

/** Has one of the element's modules stand in for the one that an import names. */
const standIn = (filter, file) => ({
  name: file,
  setup: (build) => build.onResolve({ filter }, () => ({ path: resolve(FOLDER, file) })),
});

const LIGHT = [
  standIn(/^\.\/families\.js$/, 'worker/light-families.ts'),
  standIn(/^\.\/object-names\.js$/, 'worker/light-names.ts'),
];

const DEVELOPMENT = [
  standIn(/^\.\/worker-urls\.js$/, 'development-urls.ts'),
  { name: 'texts', setup: (build) => build.onResolve({ filter: /^\.\/\w+-text\.js$/ }, () => ({ external: true })) },
];

/** Every element parses them, so it gets only those that it names. */
function icons() {
  const face = readFileSync(`${FOLDER}/face.ts`, 'utf8');
  const all = readFileSync('src/web/page/assets/icons.svg', 'utf8');
  return all.replace(/.*id="icon-([\w-]+)".*\n/g, (line, name) => (face.includes(`'${name}'`) ? line.trim() : ''));
}

export async function buildElement({ bundle, write, writeHashed }) {
  const constants = { STYLE: await bundle('element/style.css'), ICONS: icons() };
  for (const folder of ['dist/development', 'dist/types/web/element']) mkdirSync(folder, { recursive: true });
  let script = await bundle('element/index.ts', constants);
  // Terser takes another 5% off what every page loads.
  const { code: light } = await minify(await bundle('element/worker/light.ts', {}, LIGHT), { module: true });
  for (const [kind, worker] of Object.entries({ light, full: await bundle('element/worker/full.ts') })) {
    const name = `${kind}-worker.js`;
    script = script.replace(name, writeHashed(name, worker));
    writeFileSync(`dist/development/${kind}-text.js`, `export default ${JSON.stringify(worker)};\n`);
  }
  write('life-viewer.js', script);
  writeFileSync('dist/development/element.js', await bundle('element/index.ts', constants, DEVELOPMENT));
  copyFileSync(`${FOLDER}/with-react.d.ts`, 'dist/types/web/element/with-react.d.ts');
}
