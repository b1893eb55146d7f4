// Checks a glider synthesis: that it is only gliders, that they could have come from far away, and what they make.
import { identify, readPattern, rewind, splitObjects } from 'lifekit';

// Four gliders that make a pentadecathlon, from Mark D. Niemiec's collection.
const synthesis = readPattern('bobo8bobo$2b2o8b2o$2bo10bo7$2o12b2o$b2o10b2o$o14bo!');

const objects = splitObjects(synthesis);
if (objects.some(({ name }) => name !== 'glider')) throw new Error('there is more here than gliders');

// This throws, and names a glider, if any two would have had to pass through each other.
const distant = rewind(synthesis, 1000);

const { description } = await identify(distant);
console.log(`${objects.length} gliders, taken 1000 generations back: ${description}`);
