import { type Box, type Colours, namedRules, Pattern, readPattern, writePattern } from '../../../index.js';
import { about, messageOf } from '../../protocol.js';
import { gridBoxOf, ruleOf } from '../grids.js';
import { type GalleryEntry, gallery } from '../pictures.js';
import { randomCellsIn } from '../selection.js';
import { compactText } from '../texts.js';
import { replaceWith, type Session } from './session.js';

const WELCOME = 'gosper-gun';
const SOUP: Box = { x: -96n, y: -64n, width: 192n, height: 128n };
const LARGEST_RLE_COPY = 20_000_000n;

/** Bringing patterns in, and handing them out. */
export class PatternCommands {
  constructor(private readonly session: Session) {}

  /** `served` is the address of the pattern that the server has, if it has one. Earlier work stays within undo's reach. */
  async start(served: string): Promise<'served' | 'work' | 'welcome'> {
    const { board, keeper, screen } = this.session;
    const work = await keeper.recall();
    const fresh = served && served !== keeper.served ? await this.fetchServed(served) : undefined;
    board.open(work ?? [readPattern(WELCOME)]);
    if (fresh) replaceWith(this.session, fresh);
    if (!work) screen.fitNext();
    return fresh ? 'served' : work ? 'work' : 'welcome';
  }

  reclaimStorage(): void {
    this.session.keeper.reclaim();
  }

  open(source: string | Uint8Array, subject: string, fileName?: string): void {
    about(subject, () => {
      const pattern = readPattern(source, { onWarning: this.session.warn });
      replaceWith(
        this.session,
        pattern.name || !fileName ? pattern : pattern.with({ name: fileName.replace(/(?<=.)\..*/, '') }),
      );
    });
  }

  openEmpty(): void {
    replaceWith(this.session, Pattern.fromCells([], { rule: ruleOf(this.session.board.known) }));
  }

  openSoup(): void {
    const { known } = this.session.board;
    replaceWith(this.session, randomCellsIn(gridBoxOf(known, SOUP)).with({ rule: ruleOf(known), name: 'Random soup' }));
    this.session.player.play();
  }

  save(format: 'rle' | 'macrocell'): Blob {
    const { board, warn } = this.session;
    return about('Could not save', () => new Blob([writePattern(board.snapshot(), format, { onWarning: warn })]));
  }

  copy(): string {
    const { cells } = this.session.selection;
    if (cells.population > LARGEST_RLE_COPY)
      throw new Error('That is too much to copy. Save it as a macrocell instead.');
    return writePattern(cells, 'rle');
  }

  textForLink(): string {
    return about('Could not make a link', () => compactText(this.session.board.snapshot()));
  }

  gallery(colours: Colours): GalleryEntry[] {
    return gallery(colours);
  }

  namedRules(): Readonly<Record<string, string>> {
    return namedRules;
  }

  identify(): void {
    this.session.identifier.start();
  }

  private async fetchServed(address: string): Promise<Pattern | undefined> {
    try {
      const response = await fetch(address);
      if (!response.ok) throw new Error(`the server answered ${response.status}`);
      const pattern = readPattern(new Uint8Array(await response.arrayBuffer()));
      this.session.keeper.served = address;
      return pattern;
    } catch (error) {
      this.session.notify({ text: `Could not get the pattern from the server: ${messageOf(error)}`, error: true });
      return undefined;
    }
  }
}
