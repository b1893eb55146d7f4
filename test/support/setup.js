// Tests import modules directly, so they install what the package's Node entry installs.
import '../../src/node/entry/install.js';
