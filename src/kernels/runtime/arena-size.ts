/** WebAssembly's memory comes in pages of this size. */
export const PAGE_BYTES = 65536;

/** What 32-bit byte addresses reach. */
export const MAX_ARENA_BYTES = 2 ** 32 - PAGE_BYTES;
