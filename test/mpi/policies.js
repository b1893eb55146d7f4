// What tests put in place of the sharing policy, which would leave their small patterns on one rank.
const [yes, no] = [() => true, () => false];
/** Short slices, and a review after each. */
const EAGER = { sliceMs: 0.5, isReviewDue: yes };

export const POLICIES = {
  shared: { ...EAGER, opensShared: yes, shouldGather: no },
  shallow: { ...EAGER, opensShared: yes, shouldGather: no, exchangeMs: 1e-6 },
  moving: { ...EAGER, opensShared: no, shouldShare: yes, shouldGather: yes },
  alone: { opensShared: no, shouldShare: no },
};
