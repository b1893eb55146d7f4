import { attempt } from '../../../base/errors.js';
import { type Box, type Colours, LifeError, namedRules, writePattern } from '../../../index.js';
import { gridBoxOf } from '../../grid-box.js';
import { about } from '../../protocol.js';
import { readSource } from '../document/files.js';
import { ruleOf } from '../document/grids.js';
import { isRuleFile } from '../document/rule-files.js';
import { randomCellsIn } from '../document/selection.js';
import { compactText } from '../document/texts.js';
import type { GalleryEntry } from '../drawing/pictures.js';
import { EXAMPLES } from '../gallery/examples.js';
import { gallery } from '../gallery/gallery.js';
import { openEmpty, replaceWith, type Session, useTable, warnOfScript } from './session.js';

const SOUP: Box = { x: -96n, y: -64n, width: 192n, height: 128n };

const withoutExtension = (fileName: string): string => fileName.replace(/(?<=.)(\.[a-z]\w{0,4})??(\.gz)?$/i, '');

/** Bringing patterns in, and handing them out. */
export class PatternCommands {
  /** The last file that was refused for its rule. Its table may come next. */
  private waiting: { source: string | Uint8Array; fileName: string | undefined; opening: number } | undefined;

  constructor(private readonly session: Session) {}

  /** A pattern, an example, or a `.rule` file. */
  open(source: string | Uint8Array, subject: string, fileName?: string): void {
    const { workspace, tables } = this.session;
    about(subject, () => {
      if (isRuleFile(source, fileName)) {
        const table = tables.add(source, fileName);
        const { waiting } = this;
        const isWaiting = waiting?.opening === workspace.opening.number;
        if (isWaiting && !this.tryToOpen(waiting.source, waiting.fileName)) return;
        useTable(this.session, table);
        // The right table may still come.
        if (isWaiting && this.waiting) this.waiting.opening = workspace.opening.number;
        return;
      }
      const refusal = this.tryToOpen(source, fileName);
      if (refusal) throw refusal;
    });
  }

  openEmpty(): void {
    openEmpty(this.session);
  }

  openSoup(): void {
    const { known } = this.session.workspace;
    replaceWith(this.session, randomCellsIn(gridBoxOf(known, SOUP)).with({ rule: ruleOf(known), name: 'Random soup' }));
    this.session.player.play();
  }

  save(format: 'rle' | 'macrocell'): Blob {
    const { workspace, warn } = this.session;
    return about('Could not save', () => new Blob([writePattern(workspace.named(), format, { onWarning: warn })]));
  }

  textForLink(): string {
    return about('Could not make a link', () => compactText(this.session.workspace.named()));
  }

  gallery(colours: Colours): GalleryEntry[] {
    return gallery(colours);
  }

  namedRules(): Readonly<Record<string, string>> {
    return namedRules;
  }

  /** Starts Identify, or stops it if it is at work. */
  identify(): void {
    const { identifier } = this.session;
    if (identifier.busy) identifier.stop();
    else identifier.start();
  }

  private tryToOpen(source: string | Uint8Array, fileName: string | undefined): LifeError | undefined {
    const { workspace, tables, warn } = this.session;
    const isExample = typeof source === 'string' && Object.hasOwn(EXAMPLES, source);
    const pattern = isExample
      ? EXAMPLES[source].make()
      : attempt(() => readSource(source, { ...tables.options, onWarning: warn }));
    if (pattern instanceof LifeError) {
      this.waiting = pattern.code === 'rule' ? { source, fileName, opening: workspace.opening.number } : undefined;
      return pattern;
    }
    this.waiting = undefined;
    warnOfScript(this.session, pattern);
    replaceWith(this.session, pattern.name || !fileName ? pattern : pattern.with({ name: withoutExtension(fileName) }));
    return undefined;
  }
}
