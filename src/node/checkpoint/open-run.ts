import { LifeError } from '../../base/errors.js';
import { withoutIdleMarks } from '../../pattern/marks.js';
import { Pattern } from '../../pattern/pattern.js';
import { history } from '../../rule/marked/markings.js';
import { parseRule } from '../../rule/parse.js';
import { type Resumable, ResumableRun, type RunJob } from './resumable.js';
import type { Team } from './team.js';

const isFileError = (error: unknown): boolean => error instanceof LifeError && error.code === 'file';

/**
 * Starts or resumes a run. The first release read a History file as its base rule, and its checkpoints of such a job
 * go on under that rule.
 */
export function openRun<R extends Resumable>(
  pattern: Pattern,
  job: RunJob,
  team: Team,
  start: (pattern: Pattern) => R,
): ResumableRun<R> {
  try {
    return new ResumableRun(pattern, job, team, start);
  } catch (refusal) {
    const { rule } = pattern.data.space;
    if (!isFileError(refusal) || rule.family !== 'marked' || rule.marking !== history) throw refusal;
    const plain = withoutIdleMarks(pattern.data);
    if (plain.space.rule.states > 2) throw refusal;
    // Not `rule.base`: a hexagonal MAP has its bits in another order before the suffix.
    const space = { ...plain.space, rule: parseRule(rule.name.slice(0, -history.suffix.length)) };
    try {
      return new ResumableRun(new Pattern({ ...plain, space }), job, team, start);
    } catch (error) {
      throw isFileError(error) ? refusal : error;
    }
  }
}
