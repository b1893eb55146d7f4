// What `import 'lifekit'` gives in Node.
import { installNodePlatform } from '../platform.js';

installNodePlatform();

export * from '../../index.js';
