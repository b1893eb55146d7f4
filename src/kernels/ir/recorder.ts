import { inputsOf } from './operands.js';
import type { Instruction, Program, Scalar, Statement, Value, Vector } from './program.js';

type ValueOf<K extends Value['kind']> = K extends 'scalar' ? Scalar : Vector;

/** Collects a kernel's statements, shares repeated operations within a block, and drops unused ones. */
export class Recorder {
  private readonly values: Value[] = [];
  /** For variables: how often each has been assigned, which tells its old contents from its new. */
  private readonly versions = new Map<number, number>();
  private statements: Statement[] = [];
  private known = new Map<string, Value>();

  newValue<K extends Value['kind']>(kind: K): ValueOf<K> {
    const value = { kind, id: this.values.length } as ValueOf<K>;
    this.values.push(value);
    return value;
  }

  markVariable(value: Value): void {
    this.versions.set(value.id, 0);
  }

  assign(variable: Value, from: Value | number): void {
    const version = this.versions.get(variable.id);
    if (version === undefined) throw new Error('only a variable can be assigned to');
    this.versions.set(variable.id, version + 1);
    this.append({ op: 'copy', out: variable, from });
  }

  append(statement: Statement): void {
    this.statements.push(statement);
  }

  /** Records an instruction whose result is new each time, such as a load. */
  fresh<K extends Value['kind']>(kind: K, make: (out: ValueOf<K>) => Instruction): ValueOf<K> {
    const out = this.newValue(kind);
    this.append(make(out));
    return out;
  }

  /** Records an instruction that depends on `name` and `inputs` alone, unless this block has it already. */
  pure<K extends Value['kind']>(
    kind: K,
    name: string,
    inputs: readonly (Value | number)[],
    make: (out: ValueOf<K>) => Instruction,
  ): ValueOf<K> {
    let key = name;
    for (const input of inputs)
      key += typeof input === 'number' ? `#${input}` : `%${input.id}.${this.versions.get(input.id) ?? 0}`;
    let out = this.known.get(key) as ValueOf<K> | undefined;
    if (!out) {
      out = this.fresh(kind, make);
      this.known.set(key, out);
    }
    return out;
  }

  block(write: () => void): Statement[] {
    const { statements, known } = this;
    const inner: Statement[] = [];
    this.statements = inner;
    this.known = new Map();
    write();
    this.statements = statements;
    this.known = known;
    return inner;
  }

  /** Records statements in this block, in the order that `reorder` gives them. */
  reordered(write: () => void, reorder: (statements: Statement[]) => Statement[]): void {
    const start = this.statements.length;
    write();
    for (const statement of reorder(this.statements.splice(start))) this.append(statement);
  }

  finish(write: () => void): Pick<Program, 'values' | 'body'> {
    const body = this.block(write);
    return { values: this.values, body: this.withoutUnused(body, new Uint8Array(this.values.length)) };
  }

  /** Walks backward, so that every use of a value is seen before the instruction that makes it. */
  private withoutUnused(block: readonly Statement[], used: Uint8Array): Statement[] {
    const kept: Statement[] = [];
    for (let i = block.length - 1; i >= 0; i--) {
      const statement = block[i];
      const isPure = 'out' in statement && statement.op !== 'compareExchange';
      if (isPure && !used[statement.out.id] && !this.versions.has(statement.out.id)) continue;
      if (statement.op === 'loop') statement.body = this.withoutUnused(statement.body, used);
      if (statement.op === 'if') {
        statement.whenTrue = this.withoutUnused(statement.whenTrue, used);
        statement.whenFalse = this.withoutUnused(statement.whenFalse, used);
      }
      for (const input of inputsOf(statement)) if (typeof input !== 'number') used[input.id] = 1;
      kept.push(statement);
    }
    return kept.reverse();
  }
}
