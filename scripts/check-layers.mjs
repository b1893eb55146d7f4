// Fails when an import points upward or sideways or closes a circle, or when portable code imports one of Node's
// modules. Imports of types count too.
import { readdirSync, readFileSync } from 'node:fs';
import { posix, sep } from 'node:path';

/** The parts of a folder, lowest first. Parts on one line may not import each other. */
const layersOf = {
  src: [
    ['base'],
    ['rule', 'topology'],
    ['pattern', 'circuit'],
    ['formats', 'view', 'kernels'],
    ['engines'],
    ['analysis'],
    ['universe', 'search'],
    ['index', 'classic'],
    ['node', 'web'],
    ['cluster', 'terminal'],
    ['cli'],
  ],
  'src/kernels': [['ir'], ['regalloc', 'runtime'], ['wasm', 'x86'], ['backends']],
};
const mayUseNode = new Set(['node', 'cluster', 'cli']);

const partOf = (path, folder) => path.startsWith(`${folder}/`) && path.slice(folder.length + 1).split(/[/.]/)[0];

function fail(file, fault) {
  console.error(`${file}: ${fault}`);
  process.exitCode = 1;
}

/** The files that each file imports. */
const imports = new Map();
for (const name of readdirSync('src', { recursive: true }).filter((path) => path.endsWith('.ts'))) {
  const file = `src/${name.replaceAll(sep, '/')}`;
  imports.set(file, []);
  for (const [, target] of readFileSync(file, 'utf8').matchAll(/\b(?:from|import)\s*\(?\s*'([^']+)'/g)) {
    if (target.startsWith('.')) imports.get(file).push(posix.join(file, '..', target).replace(/\.js$/, '.ts'));
    else if (target.startsWith('node:') && !mayUseNode.has(partOf(file, 'src')))
      fail(file, `has to run in browsers, but imports ${target}`);
  }
}

for (const [folder, layers] of Object.entries(layersOf)) {
  const heightOf = (part) => layers.findIndex((layer) => layer.includes(part));
  for (const [file, targets] of imports) {
    const part = partOf(file, folder);
    if (!part) continue;
    if (heightOf(part) < 0) fail(file, `${part} is in no layer`);
    for (const target of targets) {
      const other = partOf(target, folder);
      if (other && other !== part && heightOf(other) >= heightOf(part)) fail(file, `${target} is not below ${part}`);
    }
  }
}

const visited = new Set();
function findCircles(file, path) {
  if (path.includes(file)) fail(file, `import circle: ${[...path.slice(path.indexOf(file)), file].join(' -> ')}`);
  if (visited.has(file)) return;
  visited.add(file);
  for (const target of new Set(imports.get(file))) findCircles(target, [...path, file]);
}
for (const file of imports.keys()) findCircles(file, []);
