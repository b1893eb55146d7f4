import type { Instruction, Value, Vector } from '../ir/program.js';
import type { Opcode } from './assembler.js';
import { arithmeticWithConstant } from './lower-scalar.js';
import type { Machine } from './machine.js';
import { ARITHMETIC, AVX2, AVX512, VECTOR, VECTOR_SHIFT, VECTOR_SHIFT_BY, ZIP } from './opcodes.js';

type Only<Op extends Instruction['op']> = Extract<Instruction, { op: Op }>;

const BLOCK = 16;
/** The operations whose sources cannot change places. */
const ORDERED = /^(sub|excess)/;

/** Writes the code for an instruction that reads or makes a vector. */
export function lowerVector(m: Machine, s: Instruction): void {
  const { scalars, vectors } = m;
  switch (s.op) {
    case 'constant':
      m.lifetimes[s.out.id].memory = m.constant(s.bytes);
      break;
    case 'copy': {
      const from = vectors.readAnywhere(s.from as Value);
      m.moveVector(vectors.write(s.out), from);
      break;
    }
    case 'splat': {
      const a = scalars.read(s.a);
      const out = vectors.write(s.out);
      m.vector(VECTOR.fromScalar, out, 0, a, undefined, BLOCK);
      m.vector(VECTOR.broadcast, out, 0, out);
      break;
    }
    case 'load':
      m.moveVector(vectors.write(s.out), m.address(s.at));
      break;
    case 'loadBlocks': {
      const out = vectors.write(s.out);
      s.blocks.forEach((at, block) => {
        if (block === 0) m.vector(VECTOR.load, out, 0, m.address(at), undefined, BLOCK);
        else m.vector(VECTOR.insertBlock, out, out, m.address(at), block);
      });
      break;
    }
    case 'store':
      m.vector(VECTOR.store, vectors.read(s.a), 0, m.address(s.at));
      break;
    case 'storeBlock':
      if (s.block === 0) m.vector(VECTOR.store, vectors.read(s.a), 0, m.address(s.at), undefined, BLOCK);
      else m.vector(VECTOR.extractBlock, vectors.read(s.a), 0, m.address(s.at), s.block);
      break;
    case 'vector': {
      // The instruction inverts its first source, and only its second may be in memory.
      const swap = s.name === 'andNot' || (!ORDERED.test(s.name) && !vectors.inRegister(s.a));
      twoSources(m, VECTOR[s.name], s.out, swap ? s.b : s.a, swap ? s.a : s.b);
      break;
    }
    case 'shuffle':
      twoSources(m, VECTOR.shuffle, s.out, s.a, s.indices);
      break;
    case 'zip':
      twoSources(m, ZIP[s.half][s.laneBits], s.out, s.a, s.b);
      break;
    case 'shift': {
      const a = vectors.read(s.a);
      m.vector(
        VECTOR_SHIFT[s.laneBits],
        { left: 6, right: 2, rotate: 1 }[s.direction],
        vectors.write(s.out),
        a,
        s.count,
      );
      break;
    }
    case 'shiftBy': {
      const [a, count, counts] = [vectors.read(s.a), scalars.read(s.count), vectors.temporary()];
      m.vector(VECTOR.fromScalar, counts, 0, count, undefined, BLOCK);
      m.vector(VECTOR_SHIFT_BY[s.direction], vectors.write(s.out), a, counts);
      break;
    }
    case 'permute':
      permute(m, s);
      break;
    case 'lane': {
      const a = vectors.read(s.a);
      const block = s.lane < 4 ? a : vectors.temporary();
      if (block !== a) m.vector(VECTOR.extractBlock, a, 0, block, s.lane >> 2);
      m.vector(VECTOR.extractLane, block, 0, scalars.write(s.out), s.lane & 3, BLOCK);
      break;
    }
    case 'lookup':
      lookup(m, s);
      break;
    case 'unzipBlocks':
      if (m.avx512) twoSources(m, AVX512.pickBlocks, s.out, s.a, s.b, s.parity ? 0xdd : 0x88);
      else twoSources(m, AVX2.pickBlocks, s.out, s.a, s.b, s.parity ? 0x31 : 0x20);
      break;
    case 'slide':
      slide(m, s);
      break;
    case 'nonZeroLanes':
      nonZeroLanes(m, s);
  }
}

function twoSources(m: Machine, op: Opcode, out: Vector, first: Vector, second: Vector, immediate?: number): void {
  const [a, b] = [m.vectors.read(first), m.vectors.readAnywhere(second)];
  m.vector(op, m.vectors.write(out), a, b, immediate);
}

/** The instruction overwrites its first source, so that role goes to an input that is needed no more. */
function lookup(m: Machine, s: Only<'lookup'>): void {
  const { vectors } = m;
  const inputs = [s.a, s.b, s.c];
  const registers = inputs.map((input) => vectors.read(input));
  const out = vectors.write(s.out);
  const first = Math.max(0, registers.indexOf(out));
  const order = [first, (first + 1) % 3, (first + 2) % 3];
  let table = 0;
  for (let index = 0; index < 8; index++) {
    const original = order.reduce((sum, input, place) => sum | (((index >> (2 - place)) & 1) << (2 - input)), 0);
    table |= ((s.table >> original) & 1) << index;
  }
  m.moveVector(out, registers[first]);
  m.vector(AVX512.lookup, out, registers[order[1]], registers[order[2]], table);
}

function permute(m: Machine, s: Only<'permute'>): void {
  const a = m.vectors.read(s.a);
  // Crossing blocks takes a slower instruction.
  if (s.lanes.every((lane, index) => lane === (index & ~3) + (s.lanes[index & 3] & 3))) {
    const order = s.lanes.slice(0, 4).reduce((bits, lane, index) => bits | (lane << (2 * index)), 0);
    m.vector(VECTOR.permuteInBlocks, m.vectors.write(s.out), 0, a, order);
  } else {
    const indices = m.vectors.temporary();
    m.moveVector(indices, m.constant(new Uint8Array(Int32Array.from(s.lanes).buffer)));
    m.vector(VECTOR.permute, m.vectors.write(s.out), indices, a);
  }
}

function slide(m: Machine, s: Only<'slide'>): void {
  const MIDDLE_BLOCKS = 0x21;
  if (m.avx512) {
    twoSources(m, AVX512.alignLanes, s.out, s.high, s.low, s.lanes);
  } else if (s.lanes === 4) {
    twoSources(m, AVX2.pickBlocks, s.out, s.low, s.high, MIDDLE_BLOCKS);
  } else {
    const [low, high, middle] = [m.vectors.read(s.low), m.vectors.read(s.high), m.vectors.temporary()];
    m.vector(AVX2.pickBlocks, middle, low, high, MIDDLE_BLOCKS);
    const [upper, lower] = s.lanes < 4 ? [middle, low] : [high, middle];
    m.vector(AVX2.alignBytes, m.vectors.write(s.out), upper, lower, 4 * (s.lanes & 3));
  }
}

function nonZeroLanes(m: Machine, s: Only<'nonZeroLanes'>): void {
  const a = m.vectors.read(s.a);
  const out = m.scalars.write(s.out);
  if (m.avx512) {
    const MASK_REGISTER = 1;
    m.vector(AVX512.testLanes, MASK_REGISTER, a, a);
    m.asm.vex(AVX512.fromMask, BLOCK, out, 0, MASK_REGISTER);
  } else {
    const isZero = m.vectors.temporary();
    m.vector(VECTOR.xor, isZero, isZero, isZero);
    m.vector(AVX2.equal, isZero, isZero, a);
    m.vector(AVX2.signMask, out, 0, isZero);
    arithmeticWithConstant(m, ARITHMETIC.xor, out, 0xff);
  }
}
