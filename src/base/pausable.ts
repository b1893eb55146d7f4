/** Long work that yields wherever its caller may turn to something else. */
export type Pausable<T> = Generator<void, T, void>;

/** Does the work without a pause. */
export function completed<T>(work: Pausable<T>): T {
  for (let step = work.next(); ; step = work.next()) if (step.done) return step.value;
}
