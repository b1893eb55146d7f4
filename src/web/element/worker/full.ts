// The worker for any pattern.
import { readPattern } from '../../../formats/read.js';
import { Universe } from '../../../universe/universe.js';
import { serveElements } from './commands.js';
import { withPastes } from './pastes.js';

serveElements({ read: readPattern, paste: withPastes, start: Universe.from });
