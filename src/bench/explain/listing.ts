/** One instruction of an inner loop. */
export interface ListedInstruction {
  readonly text: string;
  /** `stack` is a vector that has had to leave its register, or comes back. */
  readonly kind: 'gate' | 'load' | 'store' | 'stack' | 'vector' | 'scalar';
  /** Where it is in machine code. */
  readonly address?: number;
  /** Of a load or a store: its distance in bytes from the pointer. */
  readonly offset?: number;
}

export interface Listing {
  /** The whole kernel. */
  readonly bytes: Uint8Array;
  /** The loop that takes a strip of rows across the grid. */
  readonly loop: readonly ListedInstruction[];
}
