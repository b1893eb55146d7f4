// Fails when an import points upward or sideways, or when portable code imports one of Node's modules.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';

/** Lowest first. Parts on one line may not import each other. */
const layers = [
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
];
const mayUseNode = new Set(['node', 'cluster', 'cli']);

const partOf = (path) =>
  relative('src', path)
    .split(sep)[0]
    .replace(/\.[jt]s$/, '');
const heightOf = (part) => layers.findIndex((layer) => layer.includes(part));

function* faultsIn(file) {
  const part = partOf(file);
  if (heightOf(part) < 0) yield `${part} is in no layer`;
  for (const [, target] of readFileSync(file, 'utf8').matchAll(/\b(?:from|import)\s*\(?'([^']+)'/g)) {
    if (target.startsWith('node:') && !mayUseNode.has(part))
      yield `${part} has to run in browsers, but imports ${target}`;
    if (!target.startsWith('.')) continue;
    const other = partOf(join(dirname(file), target));
    if (other !== part && heightOf(other) >= heightOf(part)) yield `${target} is not below ${part}`;
  }
}

for (const name of readdirSync('src', { recursive: true }).filter((path) => path.endsWith('.ts'))) {
  for (const fault of faultsIn(join('src', name))) {
    console.error(`src/${name}: ${fault}`);
    process.exitCode = 1;
  }
}
