/** How often something turned up, and the first few soups that had it, in order. */
export interface Sightings {
  count: number;
  soups: number[];
}

export interface LongLivedSoup {
  readonly soup: number;
  /** About when it settled. */
  readonly generations: number;
}

/** What a set of soups gave. It is plain JSON data, and depends only on the seed, the rule and the set. */
export interface Tally {
  soups: number;
  /** By apgcode. */
  objects: Record<string, Sightings>;
  unclassified: Sightings;
  /** The longest first. */
  longLived: LongLivedSoup[];
}

const SOUPS_PER_OBJECT = 5;
const UNCLASSIFIED_SOUPS = 100;
const LONG_LIVED_SOUPS = 5;

export const emptyTally = (): Tally => ({
  soups: 0,
  objects: {},
  unclassified: { count: 0, soups: [] },
  longLived: [],
});

function noteSoup({ soups }: Sightings, soup: number, most: number): void {
  if ((soups.length === most && soup >= soups[most - 1]) || soups.includes(soup)) return;
  soups.push(soup);
  soups.sort((a, b) => a - b).splice(most);
}

/** Whether a soup that lived so long might be among the longest-lived. */
export const mayBeLongLived = ({ longLived }: Tally, generations: number): boolean =>
  longLived.length < LONG_LIVED_SOUPS || generations >= longLived[LONG_LIVED_SOUPS - 1].generations;

export function addLifespan({ longLived }: Tally, soup: number, generations: number): void {
  longLived.push({ soup, generations });
  longLived.sort((a, b) => b.generations - a.generations || a.soup - b.soup).splice(LONG_LIVED_SOUPS);
}

function sightingsOf({ objects }: Tally, apgcode: string): Sightings {
  objects[apgcode] ??= { count: 0, soups: [] };
  return objects[apgcode];
}

/** Adds one soup. Without objects it is unclassified. */
export function addSoup(
  tally: Tally,
  soup: number,
  objects: readonly { readonly apgcode: string }[] | undefined,
): void {
  tally.soups++;
  if (!objects) {
    tally.unclassified.count++;
    noteSoup(tally.unclassified, soup, UNCLASSIFIED_SOUPS);
    return;
  }
  for (const { apgcode } of objects) {
    const sightings = sightingsOf(tally, apgcode);
    sightings.count++;
    noteSoup(sightings, soup, SOUPS_PER_OBJECT);
  }
}

function mergeSightings(into: Sightings, { count, soups }: Sightings, most: number): void {
  into.count += count;
  for (const soup of soups) noteSoup(into, soup, most);
}

/** Adds the tally of other soups. The order of merging changes nothing but the order of the keys. */
export function mergeTally(into: Tally, other: Tally): void {
  into.soups += other.soups;
  for (const [apgcode, sightings] of Object.entries(other.objects))
    mergeSightings(sightingsOf(into, apgcode), sightings, SOUPS_PER_OBJECT);
  mergeSightings(into.unclassified, other.unclassified, UNCLASSIFIED_SOUPS);
  for (const { soup, generations } of other.longLived) addLifespan(into, soup, generations);
}
