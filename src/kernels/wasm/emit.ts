import type { Address, Instruction, Program, Statement, Target, Vector } from '../ir/program.js';
import type { WasmFunction } from './module.js';
import { ATOMIC, LOAD, OP, SCALAR, SHIFT, STORE, VECTOR } from './opcodes.js';
import { WasmWriter } from './writer.js';

/** A target wider than 128 bits is run block by block, so that kernels can be checked at any width on any machine. */
export function emitWasm(program: Program, target: Target): WasmFunction {
  const w = new WasmWriter(program, target.vectorBytes / 16);
  emitBlock(w, program.body, 0);
  w.op(OP.end);
  return w;
}

/** `exitDepth` counts the labels between here and the block around the innermost loop. */
function emitBlock(w: WasmWriter, block: readonly Statement[], exitDepth: number): void {
  for (const s of block) {
    if (s.op === 'if') {
      w.condition(s.condition);
      w.op(OP.if, OP.noResult);
      emitBlock(w, s.whenTrue, exitDepth + 1);
      if (s.whenFalse.length > 0) w.op(OP.else);
      emitBlock(w, s.whenFalse, exitDepth + 1);
      w.op(OP.end);
    } else if (s.op === 'loop') {
      w.op(OP.block, OP.noResult, OP.loop, OP.noResult);
      emitBlock(w, s.body, 1);
      w.op(OP.br, 0, OP.end, OP.end);
    } else if (s.op === 'exit') {
      w.condition(s.condition);
      w.op(OP.brIf, exitDepth);
    } else if (s.op === 'return') {
      w.get(s.a);
      w.op(OP.return);
    } else {
      emitInstruction(w, s);
    }
  }
}

function emitInstruction(w: WasmWriter, s: Instruction): void {
  switch (s.op) {
    case 'prefetch':
      return;
    case 'fence':
      w.op(OP.atomicPrefix, ATOMIC.fence, 0);
      return;
    case 'storeScalar':
      w.access(s.at, () => {
        w.get(s.a);
        w.op(STORE[s.bits]);
      });
      return;
    case 'store':
      for (let block = 0; block < w.blocks; block++) storeBlock(w, blockAt(s.at, block), s.a, block);
      return;
    case 'storeBlock':
      storeBlock(w, s.at, s.a, s.block);
      return;
    default:
      if (s.out.kind === 'vector') {
        w.setBlocks(s.out, (block) => pushVector(w, s, block));
      } else {
        pushScalar(w, s);
        w.set(s.out);
      }
  }
}

function pushScalar(w: WasmWriter, s: Instruction): void {
  switch (s.op) {
    case 'copy':
      w.get(s.from);
      break;
    case 'scalar':
      w.get(s.a);
      w.get(s.b);
      w.op(SCALAR[s.name]);
      break;
    case 'count':
      w.get(s.a);
      w.op(SCALAR[s.name]);
      break;
    case 'select':
      w.get(s.a);
      w.get(s.b);
      w.condition(s.condition);
      w.op(OP.select);
      break;
    case 'loadScalar':
      w.access(s.at, () => w.op(LOAD[s.bits]));
      break;
    case 'compareExchange': {
      const exchange = (): void => {
        w.get(s.expected);
        w.get(s.a);
        w.op(OP.atomicPrefix, ATOMIC.compareExchange);
      };
      w.access(s.at, exchange, 2);
      break;
    }
    case 'lane':
      w.get(s.a, s.lane >> 2);
      w.vectorOp(VECTOR.extractLane, [s.lane & 3]);
      break;
    case 'nonZeroLanes':
      // Starts with every lane's bit set, and clears those of the lanes that equal zero.
      w.get(2 ** (4 * w.blocks) - 1);
      for (let block = 0; block < w.blocks; block++) {
        w.get(s.a, block);
        w.fill(0);
        w.vectorOp(VECTOR.equal);
        w.vectorOp(VECTOR.bitmask);
        w.get(4 * block);
        w.op(SCALAR.shl, SCALAR.xor);
      }
  }
}

function pushVector(w: WasmWriter, s: Instruction, block: number): void {
  switch (s.op) {
    case 'copy':
      w.get(s.from, block);
      break;
    case 'constant':
      w.vectorOp(VECTOR.const, s.bytes.subarray(16 * block, 16 * block + 16));
      break;
    case 'splat':
      w.get(s.a);
      w.vectorOp(VECTOR.splat);
      break;
    case 'load':
    case 'loadBlocks':
      w.access(s.op === 'load' ? blockAt(s.at, block) : s.blocks[block], () => w.vectorOp(VECTOR.load));
      break;
    case 'vector':
    case 'shuffle':
      w.get(s.a, block);
      w.get(s.op === 'vector' ? s.b : s.indices, block);
      w.vectorOp(s.op === 'vector' ? VECTOR[s.name] : VECTOR.swizzle);
      break;
    case 'lookup':
      pushLookup(w, [s.a, s.b, s.c], s.table, block);
      break;
    case 'shift':
      w.get(s.a, block);
      w.get(s.count);
      w.vectorOp(SHIFT[s.direction === 'right' ? 'right' : 'left'][s.laneBits]);
      if (s.direction !== 'rotate') break;
      w.get(s.a, block);
      w.get(s.laneBits - s.count);
      w.vectorOp(SHIFT.right[s.laneBits]);
      w.vectorOp(VECTOR.or);
      break;
    case 'shiftBy':
      w.get(s.a, block);
      w.get(s.count);
      w.vectorOp(SHIFT[s.direction][32]);
      break;
    case 'zip': {
      const size = s.laneBits / 8;
      w.get(s.a, block);
      w.get(s.b, block);
      pickBytes(w, (byte) => {
        const lane = Math.floor(byte / size);
        return 16 * (lane & 1) + (s.half === 'high' ? 8 : 0) + (lane >> 1) * size + (byte % size);
      });
      break;
    }
    case 'unzipBlocks':
      w.get(2 * block + s.parity < w.blocks ? s.a : s.b, (2 * block + s.parity) % w.blocks);
      break;
    case 'slide':
      for (const part of [block + (s.lanes >> 2), block + ((s.lanes + 3) >> 2)]) {
        w.get(part < w.blocks ? s.low : s.high, part % w.blocks);
      }
      pickBytes(w, (byte) => byte + 4 * (s.lanes & 3));
      break;
    case 'permute':
      // Takes in the lanes of one source block after another.
      w.get(s.a, 0);
      for (let source = 0; source < w.blocks; source++) {
        w.get(s.a, source);
        pickBytes(w, (byte) => {
          const lane = s.lanes[4 * block + (byte >> 2)];
          return lane >> 2 === source ? 16 + 4 * (lane & 3) + (byte & 3) : byte;
        });
      }
  }
}

function pushLookup(w: WasmWriter, [first, ...rest]: Vector[], table: number, block: number): void {
  if (!first) {
    w.fill(table & 1 ? 0xff : 0);
    return;
  }
  pushLookup(w, rest, table >> (1 << rest.length), block);
  pushLookup(w, rest, table, block);
  w.get(first, block);
  w.vectorOp(VECTOR.bitselect);
}

/** Picks from the 32 bytes of the two vectors on the stack. */
function pickBytes(w: WasmWriter, sourceOf: (byte: number) => number): void {
  w.vectorOp(
    VECTOR.shuffle,
    Array.from({ length: 16 }, (_, byte) => sourceOf(byte)),
  );
}

const blockAt = ({ base, offset }: Address, block: number): Address => ({ base, offset: offset + 16 * block });

function storeBlock(w: WasmWriter, at: Address, a: Vector, block: number): void {
  w.access(at, () => {
    w.get(a, block);
    w.vectorOp(VECTOR.store);
  });
}
