/** The whole numbers from `first` up to `end`. */
export type Span = readonly [first: number, end: number];

const nonEmpty = (spans: Span[]): Span[] => spans.filter(([first, end]) => first < end);

// A set of numbers is a list of spans that are not empty and do not overlap.

export const intersectSpans = (a: readonly Span[], b: readonly Span[]): Span[] =>
  nonEmpty(a.flatMap(([first, end]) => b.map(([from, to]): Span => [Math.max(first, from), Math.min(end, to)])));

export const subtractSpans = (a: readonly Span[], b: readonly Span[]): readonly Span[] =>
  b.reduce(
    (rest: readonly Span[], [first, end]) =>
      intersectSpans(rest, [
        [-Infinity, first],
        [end, Infinity],
      ]),
    a,
  );
