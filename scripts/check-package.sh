#!/usr/bin/env bash
# Installs the packed tarball in empty folders, with and without the optional packages, and uses it as a user would.
set -euo pipefail
project=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

cd "$project"
tarball="$scratch/$(npm pack --silent --pack-destination "$scratch")"
npx publint run "$tarball" --strict
node scripts/check-bundlers.mjs "$tarball"

for flag in --include=optional --omit=optional; do
  cd "$(mktemp -d -p "$scratch")"
  echo '{"type": "module"}' > package.json
  npm install --silent "$flag" "$tarball"
  npx life run r-pentomino -g 1103 --json | grep '"population":"116"'
  npx life bench glider -g 4 | grep 'set of live cells'

  cat > use.ts <<'PROGRAM'
import { Universe } from 'lifekit';
import type { LifeViewerElement } from 'lifekit/element';
import { Game } from 'lifekit/classic';
import { loadPattern } from 'lifekit/node';

const life: Universe = Universe.from(loadPattern('r-pentomino'));
life.step(1103);
life.clone()[Symbol.dispose]();
const population: bigint = life.population;
// @ts-expect-error The types are real, not `any`.
const wrong: string = new Game().iteration;
export type Generation = LifeViewerElement['generation'];
if (population !== 116n || wrong) throw new Error(`population ${population}`);
PROGRAM
  "$project/node_modules/.bin/tsc" --strict --target es2022 --module nodenext use.ts
  node use.js
done
