// A ring of n layers skips whatever repeats within n steps: ten layers skip guns and glider streams of period 30.
// But a long ring takes more cache, and keeps the track of whatever moves awake for longer. So now and then a sample
// of tiles is watched for a while, to see which length would be cheapest.
import type { Field } from './field.js';
import { FLAGS, IN_USE, recordWordsFor, rowsOf, SIDE, TILE_X, TILE_Y } from './layout.js';

const LONGEST_RING = 46;
const SAMPLE_SIZE = 96;
/** A smaller share of changing tiles tells too little, and would not pay for the memory of the others. */
const LEAST_CHANGING = 1 / 12;
/** What each layer adds to the cost of a visit. */
const LAYER_COST = 0.04;
/** A change of length has to promise this share of the cost, or less. */
const WORTH_CHANGING = 0.7;
const ROOM_TO_GROW = 2;
const SMALLEST_STORE = 2 ** 17;
const MOST_RING_BYTES = 2 ** 28;

/** What a ring of more than two layers may take. The rest is for the tiles' way back to two. */
export const ringMemory = (memory: number): number => Math.min(memory / 2, MOST_RING_BYTES);

/** Finds the best number of layers for a field. */
export class PeriodSampler {
  /** The x and y of each sampled tile, and its rows at the start. */
  private readonly places: number[] = [];
  private readonly rows: number[] = [];
  /** By the number of steps since the start: how many of the sampled tiles differed. */
  private readonly differing: number[] = [];
  private steps = 0;

  constructor(
    private readonly field: Field,
    private readonly memory: number,
  ) {
    const { store, layer, planes } = field;
    const { words, recordWords } = store;
    const records = store.end / recordWords - 1;
    const size = Math.min(records, SAMPLE_SIZE);
    for (let index = 0; index < size; index++) {
      const tile = (1 + Math.floor((index * records) / size)) * recordWords;
      if (!(words[tile + FLAGS] & IN_USE)) continue;
      this.places.push(words[tile + TILE_X], words[tile + TILE_Y]);
      const first = tile + rowsOf(layer, planes);
      for (let row = 0; row < SIDE; row++) this.rows.push(words[first + row]);
    }
  }

  /** Call this after each step. In the end it returns the number of layers. */
  observe(): number | undefined {
    if (++this.steps & 1) return undefined;
    const { places, rows, field } = this;
    const { store } = field;
    const { words } = store;
    const layerStart = rowsOf(field.layer, field.planes);
    let differing = 0;
    for (let index = 0; 2 * index < places.length; index++) {
      const first = store.find(places[2 * index], places[2 * index + 1]) + layerStart;
      let row = 0;
      while (row < SIDE && words[first + row] === rows[index * SIDE + row]) row++;
      if (row < SIDE) differing++;
    }
    this.differing[this.steps] = differing;
    if (this.steps === 2 && differing <= (LEAST_CHANGING * places.length) / 2) return 2;
    return this.steps < LONGEST_RING ? undefined : this.cheapest();
  }

  private cheapest(): number {
    const { layers: present, store, planes } = this.field;
    const cost = (layers: number): number => (this.differing[layers] + 1) * (1 + LAYER_COST * layers);
    const fits = (layers: number): boolean =>
      ROOM_TO_GROW * (store.count * 4 * recordWordsFor(layers, planes) + SMALLEST_STORE) < ringMemory(this.memory);
    let best = 2;
    for (let layers = 4; layers <= LONGEST_RING && fits(layers); layers += 2)
      if (cost(layers) < cost(best)) best = layers;
    return cost(best) < WORTH_CHANGING * cost(present) ? best : present;
  }
}
