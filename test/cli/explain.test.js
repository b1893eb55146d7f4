import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { life, optionalProgram, scratchFolder } from '../support/programs.js';

const [objdump, wasm2wat] = ['objdump', 'wasm2wat'].map((name) => optionalProgram(name));
const RULES = [
  'B3/S23',
  'B03/S23',
  'B2/S345/C5',
  'B/S',
  'B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e',
  'LifeHistory',
  'WireWorld',
];

function explain(rule, backend) {
  const path = join(scratchFolder(), 'kernel');
  const { status, stdout, stderr } = life(['explain', '--rule', rule, '--backend', backend, '-o', path]);
  expect(status, stderr).toBe(0);
  const loop = /^The inner loop.*\n((?: .*\n|\n)+)/m
    .exec(stdout)[1]
    .match(/\S.*/g)
    .map((line) => line.replace(/\s*;.*/, ''));
  const [, instructions, gates] = /in (\d+) instructions:\s+(\d+) gates/.exec(stdout).map(Number);
  expect(loop).toHaveLength(instructions);
  return { path, loop, gates, stdout };
}

test.skipIf(!objdump).each(RULES.flatMap((rule) => ['avx2', 'avx512'].map((backend) => [rule, backend])))(
  'objdump agrees with the listing of %s on %s',
  (rule, backend) => {
    const { path, loop, gates } = explain(rule, backend);
    const flags = '-D -b binary -m i386:x86-64 -M intel --no-show-raw-insn'.split(' ');
    const plain = (line) =>
      line
        .replace(/\w+ PTR |\*1|\+0x0(?=\])| *#.*|:/g, '')
        .replace(/\[rip\+\w+\]/, '[constant]')
        .replace(/\s/g, '');
    const all = execFileSync(objdump, [...flags, path], { encoding: 'utf8' })
      .split('\n')
      .map(plain);
    const first = all.indexOf(plain(loop[0]));
    const found = all.slice(first, first + loop.length);
    expect(found).toEqual(loop.map(plain));
    expect(found.filter((line) => /vp(ternlog|and|or|xor)/.test(line))).toHaveLength(gates);
  },
);

test.skipIf(!wasm2wat).each(RULES)('wasm2wat agrees with the listing of %s', (rule) => {
  const { path, loop } = explain(rule, 'wasm');
  const words = (text) =>
    text
      .replace(/ offset=0| align=1|\(;.*?;\)/g, '')
      .match(/\S+/g)
      .join(' ');
  const stackCode = loop.map((line) => {
    const [, out, rest] = /^(?:\$(\d+) = )?(.*)/.exec(line);
    const parts = rest.split(' ');
    const isOperand = (part) => /^[$\d-]/.test(part);
    const gets = parts
      .filter(isOperand)
      .map((part) => (part[0] === '$' ? `local.get ${part.slice(1)}` : `i32.const ${part}`));
    const operation = parts.filter((part) => !isOperand(part));
    const constant = () => parts.slice(1).map((lane) => `0x${(lane >>> 0).toString(16).padStart(8, '0')}`);
    if (parts[0] === 'br_if') return [...gets, parts[1], 'br_if 1'].join(' ');
    return [
      ...(parts[0] === 'v128.const' ? ['v128.const i32x4', ...constant()] : [...gets, ...operation]),
      out ? `local.set ${out}` : '',
    ].join(' ');
  });
  expect(words(execFileSync(wasm2wat, [path], { encoding: 'utf8' })).includes(words(stackCode.join(' ')))).toBe(true);
});

test.each(['avx2', 'avx512'])('the gates that it lists for %s compute HighLife', (backend) => {
  const gates = [...explain('B36/S23', backend).stdout.matchAll(/^ {2}(g\d+|next) = (.*)/gm)];
  const asCode = (text) =>
    text
      .replace(/table (\w+) \((\w+), (\w+), (\w+)\)/, '($1 >> (4 * $2 + 2 * $3 + $4)) & 1')
      .replace(/odd\((\w+), (\w+), (\w+)\)/, '$1 ^ $2 ^ $3')
      .replace(/majority\((\w+), (\w+), (\w+)\)/, '($1 + $2 + $3) >> 1')
      .replace(/not (\w+)/, '(1 - $1)')
      .replace(/ (and|or|xor) /, (_, name) => ({ and: '&', or: '|', xor: '^' })[name]);
  const body = gates.map(([, name, text]) => `const ${name} = ${asCode(text)};`).join('');
  const next = new Function('c', 'nw', 'n', 'ne', 'w', 'e', 'sw', 's', 'se', `${body} return next;`);
  for (let index = 0; index < 512; index++) {
    const [cell, ...around] = Array.from({ length: 9 }, (_, bit) => (index >> bit) & 1);
    expect(next(cell, ...around)).toBe(Number((cell ? [2, 3] : [3, 6]).includes(around.reduce((a, b) => a + b))));
  }
});

test('loads and stores are named by their rows', () => {
  const { stdout } = explain('B2/S/C3', 'wasm');
  expect(stdout.match(/; .*/g).slice(0, 4)).toEqual([
    '; row -1, plane 0, west',
    '; row -1, plane 0',
    '; row -1, plane 0, east',
    '; row 0, plane 0, west',
  ]);
  expect(stdout.match(/; next.*/g).slice(0, 3)).toEqual([
    '; next row 0, plane 0',
    '; next row 0, plane 1',
    '; next row 1, plane 0',
  ]);
});

test('a rule without gates says so', () => {
  expect(life(['explain', '--rule', 'R5,C0,M1,S34..58,B34..45,NM'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('has no gates'),
  });
});
