import type { Statement, Value } from './program.js';

/** What a statement reads, not counting the blocks inside it. */
export function inputsOf(statement: Statement): (Value | number)[] {
  switch (statement.op) {
    case 'constant':
    case 'loop':
    case 'fence':
      return [];
    case 'copy':
      return [statement.from];
    case 'count':
    case 'splat':
    case 'shift':
    case 'permute':
    case 'nonZeroLanes':
    case 'lane':
    case 'return':
      return [statement.a];
    case 'scalar':
    case 'vector':
    case 'zip':
    case 'unzipBlocks':
      return [statement.a, statement.b];
    case 'lookup':
      return [statement.a, statement.b, statement.c];
    case 'shiftBy':
      return [statement.a, statement.count];
    case 'shuffle':
      return [statement.a, statement.indices];
    case 'slide':
      return [statement.low, statement.high];
    case 'select':
      return [statement.condition.left, statement.condition.right, statement.a, statement.b];
    case 'if':
    case 'exit':
      return [statement.condition.left, statement.condition.right];
    case 'loadScalar':
    case 'load':
    case 'prefetch':
      return [statement.at.base];
    case 'compareExchange':
      return [statement.at.base, statement.expected, statement.a];
    case 'loadBlocks':
      return statement.blocks.map((block) => block.base);
    case 'storeScalar':
    case 'store':
    case 'storeBlock':
      return [statement.at.base, statement.a];
  }
}
