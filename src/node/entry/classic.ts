// What `import 'lifekit/classic'` gives in Node.
import { loadPattern, savePattern } from '../files/patterns.js';
import { installNodePlatform } from '../platform.js';

installNodePlatform({ patternFiles: { load: loadPattern, save: savePattern } });

export * from '../../classic/index.js';
