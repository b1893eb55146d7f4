// Holds the emitters' bytes to independent decoders. Running them is backends.test.js's job.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import loadWabt from 'wabt';
import { defineKernel, is } from '../../src/kernels/ir/builder.js';
import { emitWasm } from '../../src/kernels/wasm/emit.js';
import { wasmModule } from '../../src/kernels/wasm/module.js';
import { AVX2_TARGET, AVX512_TARGET, emitX86, frameBytesOf } from '../../src/kernels/x86/emit.js';
import { withWindowsEntry } from '../../src/kernels/x86/windows.js';
import { optionalProgram, scratchFolder } from '../support/programs.js';
import { randomProgram } from './random-program.js';

/** Each vector instruction once, in a chain. */
const sampler = (target) =>
  defineKernel(target, (k, [at, word]) => {
    const { int, vec } = k;
    const other = vec.splat(word);
    let value = vec.loadBlocks(Array.from({ length: vec.blocks }, (_, block) => ({ base: at, offset: 160 * block })));
    for (const name of ['and', 'or', 'xor', 'andNot', 'addBytes', 'add', 'sub', 'mul', 'min', 'max', 'shuffle']) {
      value = vec[name](value, other);
    }
    for (const bits of [8, 16])
      for (const name of ['add', 'sub', 'min', 'excess']) value = vec[name](value, other, bits);
    for (const bits of [16, 32, 64]) value = vec.shr(vec.shl(value, 3, bits), 5, bits);
    for (const bits of [8, 16, 32, 64]) value = vec.zip('high', bits, vec.zip('low', bits, value, other), other);
    const lanes = Array.from({ length: vec.lanes }, (_, lane) => lane);
    value = vec.permute(vec.slide(value, other, 3), lanes.toReversed());
    value = vec.permute(
      value,
      lanes.map((lane) => lane ^ 1),
    );
    value = vec.blend(vec.load(at, -64), value, vec.constant(7));
    k.if(is(vec.nonZeroLanes(value), 'anyOf', 6), () => vec.storeBlock(at, 48, value, vec.blocks - 1));
    vec.store(at, 4, value);
    k.return(int.bitCount(vec.lane(value, vec.lanes - 1)));
  });

const objdump = process.arch === 'x64' && optionalProgram('objdump');

function disassemble(program, target) {
  const { bytes, instructionBytes } = emitX86(program, target);
  return listingOf(bytes.subarray(0, instructionBytes));
}

function listingOf(instructions) {
  const path = join(scratchFolder(), 'kernel.bin');
  writeFileSync(path, instructions);
  const flags = ['-D', '-b', 'binary', '-mi386:x86-64', '-Mintel', '--no-show-raw-insn', path];
  const listing = execFileSync(objdump, flags, { encoding: 'utf8' });
  return Array.from(listing.matchAll(/^ *[\da-f]+:\t([^#\n]*)/gm), ([, line]) => line.trim().replace(/ +/g, ' '));
}

describe.skipIf(!objdump).each([
  ['avx2', AVX2_TARGET],
  ['avx512', AVX512_TARGET],
])('objdump on %s', (name, target) => {
  test('reads each instruction as meant', async () => {
    // Newer releases mark EVEX forms that VEX could have encoded.
    const listing = disassemble(sampler(target), target).join('\n').replaceAll('{evex} ', '');
    await expect(`${listing}\n`).toMatchFileSnapshot(`listings/${name}.txt`);
  });

  test('finds nothing invalid in random programs', () => {
    for (let seed = 0; seed < 12; seed++) {
      const lines = disassemble(randomProgram(target, seed), target);
      expect(lines.filter((line) => /\(bad\)|\{bad\}|^rex|^\.byte/.test(line) && !/^rex mov BYTE/.test(line))).toEqual(
        [],
      );
      expect(lines.at(-1)).toBe('ret');
    }
  });
});

describe.skipIf(!objdump)('the entry for Windows', () => {
  const RETURN = Uint8Array.of(0xc3);

  test('saves registers, probes each page of the frame in order, and moves the arguments', async () => {
    const listing = listingOf(withWindowsEntry(RETURN, 3 * 4096 - 64)).filter((line) => line !== 'int3');
    await expect(`${listing.join('\n')}\n`).toMatchFileSnapshot('listings/windows.txt');
  });

  test('is told the size of the frame that a kernel makes', () => {
    const program = randomProgram(AVX512_TARGET, 1);
    const frameBytes = frameBytesOf(emitX86(program, AVX512_TARGET).bytes);
    expect(disassemble(program, AVX512_TARGET)).toContain(`sub rsp,0x${frameBytes.toString(16)}`);
  });
});

test('wabt validates the WebAssembly, and reads each instruction as meant', async () => {
  const target = { vectorBytes: 16, basis: 'binary' };
  const bytes = wasmModule(emitWasm(sampler(target), target), true);
  const module = (await loadWabt()).readWasm(bytes, { threads: true });
  module.validate({ threads: true });
  const lines = module.toText({}).split('\n');
  const listing = lines.filter((line) => !/local/.test(line)).map((line) => line.trim());
  await expect(listing.join('\n')).toMatchFileSnapshot('listings/wasm.txt');
});
