// What `import 'lifekit/classic'` gives in Node.
import './install.js';
import { storage } from '../../classic/storage.js';
import type { PatternSource } from '../../pattern/source.js';
import { loadPattern, savePattern } from '../files/patterns.js';

storage.load = loadPattern;
storage.save = (path: string, source: PatternSource): void => savePattern(path, source, { format: 'rle' });

export * from '../../classic/index.js';
