// A kernel's inner loop in Intel's syntax, noted down as it is encoded.
import type { Program, Target } from '../../kernels/ir/program.js';
import type { Operand } from '../../kernels/regalloc/lifetimes.js';
import { Assembler, type Opcode, RSP } from '../../kernels/x86/assembler.js';
import { emitX86 } from '../../kernels/x86/emit.js';
import { ARITHMETIC, AVX512, GENERAL, VECTOR } from '../../kernels/x86/opcodes.js';
import { hex } from './gates.js';
import type { ListedInstruction, Listing } from './listing.js';

const OLD_REGISTERS = ['ax', 'cx', 'dx', 'bx', 'sp', 'bp', 'si', 'di'];
const JUMPS = 'jo jno jb jae je jne jbe ja js jns jp jnp jl jge jle jg'.split(' ');
const ARITHMETIC_NAMES = new Map<number, string>(
  Object.entries(ARITHMETIC).map(([name, row]) => [row, name === 'compare' ? 'cmp' : name]),
);
/** What a strip of the dense engine uses: its name with AVX2, and with AVX-512. */
const MNEMONICS = new Map<Opcode, readonly string[]>([
  [VECTOR.load, ['vmovdqu', 'vmovdqu32']],
  [VECTOR.store, ['vmovdqu', 'vmovdqu32']],
  [VECTOR.and, ['vpand', 'vpandd']],
  [VECTOR.andNot, ['vpandn', 'vpandnd']],
  [VECTOR.or, ['vpor', 'vpord']],
  [VECTOR.xor, ['vpxor', 'vpxord']],
  [AVX512.lookup, ['', 'vpternlogd']],
  [AVX512.alignLanes, ['', 'valignd']],
]);

const wide = (register: number): string => (register < 8 ? `r${OLD_REGISTERS[register]}` : `r${register}`);
const narrow = (register: number): string => (register < 8 ? `e${OLD_REGISTERS[register]}` : `r${register}d`);

function operandText(operand: Operand, nameOf: (register: number) => string): string {
  if (typeof operand === 'number') return nameOf(operand);
  if ('label' in operand) return '[constant]';
  const { base, index, offset } = operand;
  const displacement = offset === 0 ? '' : `${offset < 0 ? '-' : '+'}${hex(Math.abs(offset))}`;
  return `[${wide(base)}${index === undefined ? '' : `+${wide(index)}`}${displacement}]`;
}

interface Noted extends Omit<ListedInstruction, 'text'> {
  readonly address: number;
  /** A jump's label. */
  readonly label?: number;
  /** Its immediate, and the place of its label, are known only later. */
  text(): string;
}

class ListingAssembler extends Assembler {
  readonly noted: Noted[] = [];
  readonly labels: number[] = [];

  override place(label: number): void {
    this.labels[label] = this.bytes.length;
    super.place(label);
  }

  override jump(label: number, condition?: number): void {
    const name = condition === undefined ? 'jmp' : JUMPS[condition];
    this.noted.push({
      address: this.bytes.length,
      kind: 'scalar',
      label,
      text: () => `${name} ${hex(this.labels[label])}`,
    });
    super.jump(label, condition);
  }

  override general(code: number, reg: number, rm: Operand, bits?: 8 | 32 | 64): void {
    const address = this.bytes.length;
    super.general(code, reg, rm, bits);
    const end = this.bytes.length;
    const text = (): string => {
      const [own, other] = [narrow(reg), operandText(rm, narrow)];
      const immediate = new DataView(Uint8Array.from(this.bytes.slice(end, end + 4)).buffer);
      if (code === GENERAL.arithmetic8) return `${ARITHMETIC_NAMES.get(reg)} ${other}, ${hex(immediate.getInt8(0))}`;
      if (code === GENERAL.store) return `mov ${other}, ${own}`;
      return `${code === GENERAL.move ? 'mov' : code === GENERAL.lea ? 'lea' : ARITHMETIC_NAMES.get(code >> 3)} ${own}, ${other}`;
    };
    this.noted.push({ address, kind: 'scalar', text });
  }

  override vex(...operands: Parameters<Assembler['vex']>): void {
    this.noteVector(...operands);
    super.vex(...operands);
  }

  override evex(...operands: Parameters<Assembler['evex']>): void {
    this.noteVector(...operands);
    super.evex(...operands);
  }

  private noteVector(op: Opcode, size: number, reg: number, source: number, rm: Operand, immediate?: number): void {
    const nameOf = (register: number): string => `${size === 64 ? 'z' : 'y'}mm${register}`;
    const [own, other] = [nameOf(reg), operandText(rm, nameOf)];
    const isMove = op === VECTOR.load || op === VECTOR.store;
    const operands = isMove ? (op === VECTOR.load ? [own, other] : [other, own]) : [own, nameOf(source), other];
    const memory = typeof rm !== 'number' && 'base' in rm ? rm : undefined;
    const moved = !memory ? 'vector' : memory.base === RSP ? 'stack' : op === VECTOR.load ? 'load' : 'store';
    const kind = isMove ? moved : op === AVX512.alignLanes ? 'vector' : 'gate';
    const text = (): string =>
      `${MNEMONICS.get(op)?.[size >> 6]} ${[...operands, ...(immediate === undefined ? [] : [hex(immediate)])].join(', ')}`;
    this.noted.push({ address: this.bytes.length, kind, offset: memory?.offset, text });
  }
}

/** `stores` is how many vectors the loop stores, which tells it from the kernel's others. */
export function listX86(program: Program, target: Target, stores: number): Listing {
  const asm = new ListingAssembler();
  const { bytes } = emitX86(program, target, asm);
  const loops = asm.noted.flatMap(({ label, address: end }) =>
    label !== undefined && asm.labels[label] <= end
      ? [asm.noted.filter(({ address }) => address >= asm.labels[label] && address <= end)]
      : [],
  );
  const loop = loops.find((each) => each.filter(({ kind }) => kind === 'store').length === stores) as Noted[];
  return { bytes, loop: loop.map(({ text, ...rest }) => ({ ...rest, text: text() })) };
}
