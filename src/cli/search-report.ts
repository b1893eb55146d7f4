import { groupDigits } from '../base/counts.js';
import type { SearchResult } from '../search/result.js';

/** An object is listed with its soups when fewer than one soup in this many leaves it, or only a few do. */
const RARITY = 1000;
/** Longer apgcodes push their own line along, and not the whole column. */
const APGCODE_COLUMN = 24;
const LISTED_UNCLASSIFIED = 20;

const counted = (count: number, noun: string): string => `${groupDigits(count)} ${noun}${count === 1 ? '' : 's'}`;

/** `count` is of all there are, and `soups` may be only the first. */
const soupList = (soups: readonly number[], count: number): string =>
  soups.join(' ') + (count > soups.length ? ' …' : '');

/** The text as one word for a shell. */
const shellWord = (text: string): string => (/^[\w./+-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);

function censusTable({ census, names, samples, soups }: SearchResult): string[] {
  const rows = Object.entries(census).map(([apgcode, count]) => {
    const rare = count * RARITY < soups || count <= samples[apgcode].length;
    return [groupDigits(count), names[apgcode] ?? '', apgcode, rare ? soupList(samples[apgcode], count) : ''];
  });
  if (rows.length === 0) return [];
  rows.unshift(['count', 'name', 'apgcode', 'soups, if rare']);
  const [countWidth, nameWidth] = [0, 1].map((column) =>
    rows.reduce((most, row) => Math.max(most, row[column].length), 0),
  );
  return rows.map(([count, name, apgcode, found]) =>
    [count.padStart(countWidth), name.padEnd(nameWidth), apgcode.padEnd(APGCODE_COLUMN), found].join('  ').trimEnd(),
  );
}

function notableSoups({ longLived, unclassified }: SearchResult): string[] {
  const lines = longLived.map(({ soup, generations }) => `  soup ${soup}: about ${counted(generations, 'generation')}`);
  if (lines.length > 0) lines.unshift('Longest lived:');
  if (unclassified.count === 0) return lines;
  return [
    ...lines,
    `Unclassified: ${counted(unclassified.count, 'soup')} kept growing or never settled:`,
    `  ${soupList(unclassified.soups.slice(0, LISTED_UNCLASSIFIED), unclassified.count)}`,
  ];
}

/** What `life search` prints for people. `asked` is how many soups it set out to run, and `resumed` were done before. */
export function searchReport(result: SearchResult, asked: number, seconds: number, resumed = 0): string {
  const { seed, rule, soups, objects, census } = result;
  const covered =
    soups < asked ? `Stopped after ${groupDigits(soups)} of ${counted(asked, 'soup')}` : counted(soups, 'soup');
  const speed = `${seconds.toFixed(1)} s (${groupDigits(Math.round((soups - resumed) / Math.max(seconds, 0.001)))} a second)`;
  const ruleFlag = rule === 'B3/S23' ? '' : ` --rule ${shellWord(rule)}`;
  const summary = [
    `${covered} of ${rule} in ${speed}: ${counted(objects, 'object')} of ${counted(Object.keys(census).length, 'kind')}.`,
    `For a soup as RLE: life search --seed ${shellWord(seed)}${ruleFlag} --show NUMBER`,
  ];
  const parts = [censusTable(result), notableSoups(result), summary].filter((lines) => lines.length > 0);
  return `${parts.map((lines) => lines.join('\n')).join('\n\n')}\n`;
}
