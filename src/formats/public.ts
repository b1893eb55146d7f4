export { builtInPatterns } from './builtins.js';
export { type RandomOptions, randomPattern } from './random.js';
export { type ReadOptions, readPattern } from './read.js';
export { type PatternFormat, type WriteOptions, writePattern } from './write.js';
