import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const script = fileURLToPath(new URL('../../dist/life.cjs', import.meta.url));
const life = (...args) => spawnSync(process.execPath, [script, ...args], { encoding: 'utf8' }).stdout;

/** Between them, these print every field. */
const JSON_JOBS = [
  'run glider no-such-file -g 4',
  'run blinker --until-stable',
  'identify glider diehard r-pentomino gosper-gun',
  'search --seed surface --soups 3000',
  'search --rule B45678/S2345 --soups 1 --threads 1',
  'bench --size 16 --threads 1',
];

function* fieldsOf(value, path) {
  yield `${path}: ${Array.isArray(value) ? 'array' : value === null ? 'null' : typeof value}`;
  if (typeof value !== 'object' || value === null) return;
  const isTable = Array.isArray(value) || Object.keys(value).some((key) => /^(x[spq]\d|yl\d|zz_)/.test(key));
  for (const [key, item] of Object.entries(value)) yield* fieldsOf(item, isTable ? `${path}[]` : `${path}.${key}`);
}

export function* commandFacts() {
  const commands = life('--help')
    .split('Commands:')[1]
    .split('\n\n')[0]
    .match(/^ {2}\w+/gm)
    .map((line) => line.trim());
  for (const command of commands.filter((name) => name !== 'help')) {
    const options = life(command, '--help').split('Options:')[1].split('\n\n')[0];
    for (const option of options.split(/\n {2}(?=-)/).slice(1)) {
      const [spelling] = option.split(/ {2}|\n/);
      for (const flag of spelling.match(/(?<![\w<[-])-[\w-]+/g))
        yield `flag: life ${command} ${flag}${/[<[]/.test(spelling) ? ' VALUE' : ''}`;
      const choices = /choices:([^)]*?)(default|\))/.exec(option)?.[1].match(/\w+/g) ?? [];
      for (const choice of choices) yield `flag: life ${command} ${spelling.match(/--[\w-]+/)} ${choice}`;
    }
  }
  for (const job of JSON_JOBS) {
    const args = job.split(' ');
    for (const line of life(...args, '--json')
      .trim()
      .split('\n')) {
      for (const field of fieldsOf(JSON.parse(line), args[0])) if (!field.endsWith(': null')) yield `json: ${field}`;
    }
  }
}
