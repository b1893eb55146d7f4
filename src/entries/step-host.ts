import { serveModule } from '../bench/module-host.js';

serveModule();
