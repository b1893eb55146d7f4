import { LifeError } from '../base/errors.js';
import { planesFor } from '../base/planes.js';
import { quote } from '../base/quote.js';
import { formatSpace, parseSpace, type Space } from '../pattern/space.js';
import { isHistoryRule } from '../rule/names.js';
import { INFINITE_GRID } from '../topology/grid.js';
import { parseGrid } from '../topology/parse.js';
import { inMebibytes, LIMITS } from './limits.js';
import { checkOptions, type ReadOptions } from './options.js';
import { printable } from './stream/bytes.js';

const HISTORY_WALL = 6;
const RULE_COMMENT = /^(?:R |\s*rules?\b[ :=]+)([^\s:=]\S*)$/i;
/** What a comment line counts for besides its text, so that empty ones meet the limit too. */
const LINE_COST = 32;

/** What `action` gives, or the `LifeError` that it throws. */
function attempt<T>(action: () => T): T | LifeError {
  try {
    return action();
  } catch (error) {
    if (error instanceof LifeError) return error;
    throw error;
  }
}

function splitGrid(text: string): [rule: string, grid: string] {
  const colon = text.indexOf(':');
  return colon < 0 ? [text, ''] : [text.slice(0, colon), text.slice(colon + 1)];
}

export const isKnownRule = (text: string): boolean => !(attempt(() => parseSpace(text)) instanceof LifeError);

/** Reads a whole number of any size from a file. */
export function parseWhole(text: string, what: string, line: number, signed = false): bigint {
  if (!(signed ? /^[-+]?\d+$/ : /^\+?\d+$/).test(text)) {
    throw new LifeError('format', `the ${what} has to be a whole number, not ${quote(text)}`, { line });
  }
  if (text.length > LIMITS.digits) {
    throw new LifeError('limit', `the ${what} is longer than the limit of ${LIMITS.digits} digits`, { line });
  }
  return BigInt(text);
}

/** All that a reader finds out besides the cells, and what the caller's options make of it. */
export class Reading {
  generation = 0n;
  name: string | undefined;
  author: string | undefined;
  readonly comments: string[] = [];
  /** The file's own rule and grid. Of a rule that is replaced and not supported, only the grid is known. */
  own: Space = parseSpace('B3/S23');
  private history = false;
  private hasRule = false;
  private ownRuleKnown = true;
  private commentLength = 0;
  private readonly replacement: Space | undefined;
  private readonly warnings = new Set<string>();

  constructor(readonly options: ReadOptions) {
    this.replacement = checkOptions(options);
  }

  /** The rule that the pattern will have, and its grid before `boundary` and `size`. */
  get space(): Space {
    return this.replacement ?? this.own;
  }

  get planes(): number {
    return planesFor(this.space.rule.states);
  }

  /** Whether no state but 0 and 1 can be meant, by the file's rule or by the one that replaces it. */
  get hasTwoStates(): boolean {
    return this.ownRuleKnown && !this.history && this.own.rule.states === 2 && this.space.rule.states === 2;
  }

  warn(message: string): void {
    if (this.warnings.has(message)) return;
    this.warnings.add(message);
    this.options.onWarning?.(message);
  }

  setRule(text: string, line: number): void {
    const spelling = printable(text).trim();
    const [rule, suffix] = splitGrid(spelling);
    const space = attempt(() => parseSpace(spelling));
    this.hasRule = true;
    this.history = isHistoryRule(rule);
    this.ownRuleKnown = !(space instanceof LifeError);
    if (!(space instanceof LifeError)) {
      this.own = space;
    } else if (this.replacement) {
      const grid = attempt(() => parseGrid(suffix));
      this.own = { rule: this.replacement.rule, grid: grid instanceof LifeError ? INFINITE_GRID : grid };
    } else {
      throw new LifeError(space.code, space.message, { line, cause: space });
    }
    if (this.history) this.warn('read the pattern inside a LifeHistory file; its marks are left out');
  }

  /** A comment such as `Rule: B36/S23` sets no rule, as in Golly, but running the cells as Life needs a word. */
  warnOfRuleInComment(): void {
    if (this.hasRule || this.replacement) return;
    for (const comment of this.comments) {
      const rule = RULE_COMMENT.exec(comment)?.[1];
      const space = rule && attempt(() => parseSpace(rule));
      if (!space || (!(space instanceof LifeError) && formatSpace(space) === 'B3/S23')) continue;
      this.warn(`read it as B3/S23, though a comment names the rule ${quote(rule)}; only --rule can set that`);
      return;
    }
  }

  /** The state that a cell gets when the file gives it `state`. */
  stateFor(state: number, line: number): number {
    const { name, states } = this.space.rule;
    if (this.history && state < HISTORY_WALL) return state & 1;
    if (!this.history && state < states) return state;
    const owner = this.history ? 'LifeHistory' : name;
    const isWall = this.history && state === HISTORY_WALL;
    const wasSound = isWall || !this.ownRuleKnown || (!this.history && state < this.own.rule.states);
    if (this.replacement && wasSound) {
      this.warn(`dropped the cells in states that ${name} does not have`);
      return 0;
    }
    const fault = isWall
      ? 'state 6 of LifeHistory kills its neighbours, which no cell in Life can; --rule Life drops those cells'
      : `state ${state} does not exist in ${owner}`;
    throw new LifeError('format', fault, { line });
  }

  /** Counts a line that holds no cells against the limit for those. */
  countText(text: string): void {
    this.commentLength += text.length + LINE_COST;
    if (this.commentLength > LIMITS.commentLength) {
      throw new LifeError(
        'limit',
        `comments and other text pass the limit of ${inMebibytes(LIMITS.commentLength)}; remove some`,
      );
    }
  }

  /** A second name or author is kept as a comment. */
  addNote(kind: 'name' | 'author' | 'comment', text: string): void {
    this.countText(text);
    const note = printable(text).trimEnd();
    if (kind === 'comment' || this[kind] !== undefined) this.comments.push(note);
    else if (note) this[kind] = note.trim();
  }

  /** For formats whose only kind of note is the comment: `Name: …` and `Author: …` are picked out. */
  addLabelledNote(text: string): void {
    const label = /^(name|author):/i.exec(text)?.[1].toLowerCase() as 'name' | 'author' | undefined;
    if (label && this[label] === undefined) this.addNote(label, text.slice(label.length + 1));
    else this.addNote('comment', text.replace(/^ /, ''));
  }

  /** A `#N`, `#O`, `#C` or `#D` line. Any other is a comment as a whole. */
  addHashLine(text: string): void {
    const tag = /^#(?:([NOCD])|([nocd])(?![^ \t]))[ \t]?/.exec(text);
    const letter = (tag?.[1] ?? tag?.[2])?.toUpperCase();
    const kind = letter === 'N' ? 'name' : letter === 'O' ? 'author' : 'comment';
    this.addNote(kind, tag ? text.slice(tag[0].length) : text.slice(1).trimStart());
  }
}
