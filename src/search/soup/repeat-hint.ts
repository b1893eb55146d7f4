/** Watches a sequence of hashes for a repeat. That is only a hint that a proof is worth trying, so hints grow rare. */
export class RepeatHint {
  private length = 0;
  /** The entry that new ones are compared with. It moves up whenever the sequence has grown by a quarter. */
  private watchedIndex = 0;
  private watched = 0;
  private quietUntil = 0;

  reset(): void {
    this.length = this.quietUntil = 0;
  }

  /** How many entries ago the hash was seen, or 0. */
  note(hash: number): number {
    const index = this.length++;
    const lag = index - this.watchedIndex;
    if (index === 0 || lag > 4 + (index >> 2)) {
      this.watchedIndex = index;
      this.watched = hash;
    } else if (index >= this.quietUntil && hash === this.watched) {
      this.quietUntil = index + (index >> 1);
      return lag;
    }
    return 0;
  }
}
