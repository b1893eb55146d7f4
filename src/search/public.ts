export type { SearchResult } from './result.js';
export { type SearchOptions, type SoupOptions, searchSoups } from './search.js';
export { soupPattern } from './soup/soup-pattern.js';
