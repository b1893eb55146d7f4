import { AutoEngine } from '../../../engines/auto/index.js';
import type { StartEngine } from '../../../engines/engine.js';
import { soloHashlifeEngine } from '../../../engines/hashlife/index.js';
import { settingsFrom } from '../../../engines/settings.js';
import { planeTilesEngine } from '../../../engines/tiles/index.js';
import { readUnpacked } from '../../../formats/detect.js';
import type { ReadOptions } from '../../../formats/options.js';
import { readInput } from '../../../formats/read-input.js';
import { readRle } from '../../../formats/rle/reader.js';
import { encodeText } from '../../../formats/stream/bytes.js';
import { isGzip } from '../../../formats/stream/gzip.js';
import { Input } from '../../../formats/stream/input.js';
import { readPicture } from '../../../formats/text/picture-reader.js';
import type { Pattern } from '../../../pattern/pattern.js';
import { Simulation } from '../../../universe/simulation.js';
import { serveElements } from './commands.js';

const startEngine: StartEngine = (_name, job, cells, generation, ahead = 0n) =>
  new AutoEngine(
    { kinds: [planeTilesEngine, soloHashlifeEngine], job, now: () => performance.now() },
    cells,
    generation,
    ahead,
  );

function read(source: string | Uint8Array, options: ReadOptions): Pattern | undefined {
  const input = new Input([typeof source === 'string' ? encodeText(source) : source]);
  if (isGzip(input.peek(2))) return undefined;
  const readers = { rle: readRle, picture: readPicture };
  try {
    const { pattern } = readInput(input, options, (raw, reading) => readUnpacked(raw, reading, readers));
    return pattern.data.space.grid.kind === 'infinite' ? pattern : undefined;
  } catch {
    return undefined;
  }
}

serveElements({ read, start: ({ data }) => new Simulation(data, settingsFrom({}), startEngine) });
