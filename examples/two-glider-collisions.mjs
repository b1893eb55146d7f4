// Finds every way in which two gliders can collide, and says what each leaves. Generations count from the brink.
import { advance, identify, readPattern } from 'lifekit';

const glider = readPattern('glider');

function* approaches() {
  for (let phase = 0; phase < 4; phase++) {
    const [sideOn, headOn] = ['rotate90', 'rotate180'].map((turn) => advance(glider, phase).orient(turn));
    for (let x = 20; x < 22; x++) {
      for (let y = -8; y <= 8; y++) yield* [sideOn.translate(x, y), headOn.translate(x, 20 + y)];
    }
  }
}

/** The last generation before the population changes, unless the gliders miss each other. */
function brink(pair) {
  for (let now = pair, next; now.generation < 80; now = next) {
    next = advance(now, 1);
    if (next.population !== 10n) return now;
  }
}

const collisions = new Map();
for (const other of approaches()) {
  const collision = brink(glider.union(other));
  if (collision) collisions.set(collision.hash({ anyOrientation: true }), collision.with({ generation: 0 }));
}
for (const collision of collisions.values()) console.log((await identify(collision)).description);
console.log(`${collisions.size} collisions`);
