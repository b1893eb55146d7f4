import { type Box, type Colours, namedRules, readPattern, writePattern } from '../../../index.js';
import { gridBoxOf } from '../../grid-box.js';
import { about } from '../../protocol.js';
import { ruleOf } from '../grids.js';
import { type GalleryEntry, gallery } from '../pictures.js';
import { randomCellsIn } from '../selection.js';
import { compactText } from '../texts.js';
import { openEmpty, replaceWith, type Session } from './session.js';

const SOUP: Box = { x: -96n, y: -64n, width: 192n, height: 128n };
const LARGEST_RLE_COPY = 20_000_000n;

const withoutExtension = (fileName: string): string => fileName.replace(/(?<=.)(\.[a-z]\w{0,4})??(\.gz)?$/i, '');

/** Bringing patterns in, and handing them out. */
export class PatternCommands {
  constructor(private readonly session: Session) {}

  open(source: string | Uint8Array, subject: string, fileName?: string): void {
    about(subject, () => {
      const pattern = readPattern(source, { onWarning: this.session.warn });
      replaceWith(
        this.session,
        pattern.name || !fileName ? pattern : pattern.with({ name: withoutExtension(fileName) }),
      );
    });
  }

  openEmpty(): void {
    openEmpty(this.session);
  }

  openSoup(): void {
    const { known } = this.session.board;
    replaceWith(this.session, randomCellsIn(gridBoxOf(known, SOUP)).with({ rule: ruleOf(known), name: 'Random soup' }));
    this.session.player.play();
  }

  save(format: 'rle' | 'macrocell'): Blob {
    const { board, warn } = this.session;
    return about('Could not save', () => new Blob([writePattern(board.named(), format, { onWarning: warn })]));
  }

  copy(): string {
    const { cells } = this.session.selection;
    if (cells.population > LARGEST_RLE_COPY)
      throw new Error('That is too much to copy. Save it as a macrocell instead.');
    return writePattern(cells, 'rle');
  }

  textForLink(): string {
    return about('Could not make a link', () => compactText(this.session.board.named()));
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
}
