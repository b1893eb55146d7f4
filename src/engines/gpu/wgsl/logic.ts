import type { Logic } from '../../../circuit/circuit.js';

let spellings: readonly string[] | undefined;

/** For each truth table over a, b and c, an expression with the fewest two-input gates. */
function shortestSpellings(): string[] {
  const found = new Map<number, string>();
  const byGates: number[][] = [];
  const offer = (table: number, text: string, gates: number): void => {
    if (found.has(table)) return;
    found.set(table, text).set(table ^ 0xff, `(~${text})`);
    byGates[gates] ??= [];
    byGates[gates].push(table, table ^ 0xff);
  };
  for (const [text, table] of Object.entries({ a: 0xf0, b: 0xcc, c: 0xaa, '0u': 0 })) offer(table, text, 0);
  for (let gates = 1; found.size < 256; gates++) {
    for (let inLeft = 0; inLeft < gates; inLeft++) {
      for (const left of byGates[inLeft]) {
        for (const right of byGates[gates - 1 - inLeft]) {
          for (const [sign, table] of [['^', left ^ right] as const, ['&', left & right], ['|', left | right]] as const)
            offer(table, `(${found.get(left)} ${sign} ${found.get(right)})`, gates);
        }
      }
    }
  }
  return Array.from({ length: 256 }, (_, table) => found.get(table) as string);
}

/**
 * Writes gates on 32-bit words as WGSL, one `let` each.
 *
 * WGSL has no three-input gate. A lookup becomes one expression over its three inputs and nothing else, which a
 * compiler for a GPU that has such a gate (NVIDIA's LOP3) can fuse again.
 */
export class WgslLogic implements Logic<string> {
  readonly lines: string[] = [];
  private readonly known = new Map<string, string>();

  /** The prefix keeps its names apart from those of an enclosing block. */
  constructor(private readonly prefix: string) {}

  zero = (): string => '0u';
  not = (a: string): string => this.value(`~${a}`);
  and = (a: string, b: string): string => this.value(`${a} & ${b}`);
  or = (a: string, b: string): string => this.value(`${a} | ${b}`);
  xor = (a: string, b: string): string => this.value(`${a} ^ ${b}`);
  andNot = (a: string, b: string): string => this.value(`${a} & ~${b}`);

  lookup(a: string, b: string, c: string, table: number): string {
    spellings ??= shortestSpellings();
    const inputs: Record<string, string> = { a, b, c };
    return this.value(spellings[table].replace(/[abc]/g, (input) => inputs[input]));
  }

  /** The cells of `word` moved one column east, with the last cell of the word `before` it coming in. A funnel shift. */
  westOf = (word: string, before: string): string => this.value(`(${word} << 1u) | (${before} >> 31u)`);
  eastOf = (word: string, after: string): string => this.value(`(${word} >> 1u) | (${after} << 31u)`);

  /** Names an expression. Equal ones share a name. */
  value(expression: string): string {
    let name = this.known.get(expression);
    if (name === undefined) {
      name = `${this.prefix}${this.known.size}`;
      this.known.set(expression, name);
      this.lines.push(`let ${name} = ${expression};`);
    }
    return name;
  }
}
