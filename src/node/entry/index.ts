// What `import 'lifekit'` gives in Node.
import './install.js';
import '../threads/search-threads.js';

export * from '../../index.js';
