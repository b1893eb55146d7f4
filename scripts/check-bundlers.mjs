// Uses <life-viewer> from a packed tarball in a React app: node scripts/check-bundlers.mjs TARBALL [VITE_VERSION…]
// For each version of Vite it checks the types, and runs the app in Chromium under `vite` and after `vite build`.
import { deepEqual } from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { launchChromium } from '../bench/chromium.mjs';

const TSC = fileURLToPath(new URL('../node_modules/typescript/bin/tsc', import.meta.url));
const VITE = 'node_modules/vite/bin/vite.js';

const compilerOptions = { strict: true, noEmit: true, jsx: 'react-jsx', target: 'es2022', module: 'preserve' };
const FILES = {
  'package.json': '{"type": "module"}',
  'tsconfig.json': JSON.stringify({ compilerOptions }),
  'index.html':
    '<!doctype html><link rel="icon" href="data:,"><main></main><script type="module" src="app.tsx"></script>',
  'app.tsx': `
import 'lifekit/element';
import type { LifeViewerElement } from 'lifekit/element';
import { StrictMode, useRef, useState } from 'react';
import { createRoot } from 'react-dom/client';

function App() {
  const [pattern, setPattern] = useState('glider');
  const viewer = useRef<LifeViewerElement>(null);
  return (
    <>
      <button onClick={() => setPattern('pulsar')}>Next</button>
      <life-viewer ref={viewer} pattern={pattern} autoplay follow={false} style={{ height: 200 }} />
      <life-viewer pattern="block" rule="B3/S23:T9,9" editor="/edit/" autoplay={false} />
    </>
  );
}

// @ts-expect-error The types are real, not \`any\`.
export const wrong = () => <life-viewer pattern={5} />;

createRoot(document.querySelector('main')!).render(<StrictMode><App /></StrictMode>);
`,
};

async function addressOf(server) {
  for await (const line of createInterface(server.stdout)) {
    const url = /http:\/\/[\d.:]+/.exec(line)?.[0];
    if (url) return url;
  }
  throw new Error('Vite ended without an address');
}

async function tryApp(browser, folder, command) {
  const server = spawn(process.execPath, [VITE, command, '--host', '127.0.0.1'], {
    cwd: folder,
    env: { ...process.env, NO_COLOR: '1' },
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const page = await browser.newPage();
  try {
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    await page.goto(await addressOf(server));
    await page.waitForFunction(() => document.querySelector('life-viewer')?.generation > 8n);
    await page.getByRole('button', { name: 'Next' }).click();
    await page.waitForFunction(() => document.querySelector('life-viewer').population >= 48n);
    // The second one is on the full worker.
    await page.waitForFunction(() => document.querySelectorAll('life-viewer')[1].population === 4n);
    await page.locator('a:visible').waitFor();
    const pencils = await page.locator('a:visible').evaluateAll((links) => links.map(({ pathname }) => pathname));
    deepEqual({ pencils, faults }, { pencils: ['/edit/'], faults: [] });
  } finally {
    await page.close();
    server.kill();
  }
}

const [tarball, ...versions] = process.argv.slice(2);
const browser = await launchChromium();
const folder = mkdtempSync(join(tmpdir(), 'lifekit-app-'));
const run = (program, ...args) => execFileSync(program, args, { cwd: folder, stdio: 'inherit' });
try {
  for (const [name, text] of Object.entries(FILES)) writeFileSync(join(folder, name), text);
  run('npm', 'install', '--silent', resolve(tarball), 'react', 'react-dom', '@types/react', '@types/react-dom');
  run(process.execPath, TSC);
  for (const version of versions.length > 0 ? versions : ['7', '8']) {
    run('npm', 'install', '--silent', `vite@${version}`);
    await tryApp(browser, folder, 'dev');
    run(process.execPath, VITE, 'build', '--logLevel', 'warn');
    await tryApp(browser, folder, 'preview');
    console.log(`Vite ${version}: runs in development, and built`);
  }
} finally {
  await browser.close();
  rmSync(folder, { recursive: true, force: true });
}
