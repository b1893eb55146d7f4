import { messageOf } from '../../../base/errors.js';
import type { Colours } from '../../../index.js';
import { dressButton, element, isTyping, make, showText } from '../../dom.js';
import { plainColours } from '../../stage/appearance.js';
import type { Stage } from '../../stage/stage.js';
import type { ListEntry } from '../../worker/commands/list.js';
import type { Client } from '../client.js';
import { adviceOnPorts, notePort } from '../ports.js';
import { showNotice, toast, toastFailure } from './toast.js';

const THUMBNAIL = { width: 112, height: 72, largestCell: 10, smallestRuledCell: 5 };

/** `image` has a pixel for each cell. */
function thumbnailOf(image: ImageBitmap): HTMLCanvasElement {
  const room = Math.min(THUMBNAIL.width / image.width, THUMBNAIL.height / image.height, THUMBNAIL.largestCell);
  const size = Math.max(1, Math.floor(room));
  const [width, height] = [image.width * size, image.height * size];
  const canvas = Object.assign(make('canvas'), { width, height });
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  context.imageSmoothingEnabled = false;
  context.drawImage(image, 0, 0, width, height);
  image.close();
  if (size < THUMBNAIL.smallestRuledCell) return canvas;
  for (let at = 0; at < Math.max(width, height); at += size) {
    context.clearRect(at, 0, 1, height);
    context.clearRect(0, at, width, 1);
  }
  return canvas;
}

const TIME_STYLE: Intl.DateTimeFormatOptions = { dateStyle: 'short', timeStyle: 'short' };

/** The user's patterns and the built-in ones, with pictures in the present colours. */
export class Gallery {
  private readonly dialog = element<HTMLDialogElement>('gallery');

  constructor(
    private readonly client: Client,
    private readonly stage: Stage,
    private readonly openBuiltIn: (name: string) => Promise<void>,
  ) {
    // The first click may have brought another button under the pointer.
    const ignoreRepeat = (event: MouseEvent): void => {
      if (event.detail > 1 && !isTyping(event)) event.stopPropagation();
    };
    this.dialog.addEventListener('click', ignoreRepeat, { capture: true });
    element('empty-bin').onclick = (): void => {
      if (confirm('Delete the patterns in the bin for good?')) this.change(client.call('emptyBin'));
    };
  }

  async show(): Promise<void> {
    const builtIn = await this.client.call('gallery', this.colours);
    const cards = builtIn.map(({ id, name, image }) => this.opener(image, name, () => this.openBuiltIn(id)));
    element('gallery-list').replaceChildren(...cards);
    // Where storage is forbidden, the rest is still of use.
    await this.listOwn().finally(() => this.dialog.showModal());
  }

  /** It waits for a name that is being typed. */
  refresh(): void {
    if (this.dialog.open && !this.dialog.querySelector('input:focus')) toastFailure(this.listOwn());
  }

  private get colours(): Colours {
    return plainColours(this.stage.appearance.isDark);
  }

  private change(work: Promise<unknown>): void {
    toastFailure(work.then(() => this.listOwn()));
  }

  private async listOwn(): Promise<void> {
    const entries = await this.client.call('listPatterns', this.colours);
    const [kept, deleted] = [false, true].map((inBin) => entries.filter((entry) => entry.inBin === inBin));
    element('own-list').replaceChildren(...kept.map((entry) => this.cardOf(entry)));
    element('own').hidden = kept.length === 0;
    element('bin-list').replaceChildren(...deleted.map((entry) => this.binCardOf(entry)));
    element('bin').hidden = deleted.length === 0;
    showText(element('bin-count'), String(deleted.length));
    if (entries.length === 0) notePort(false);
    showText(element('other-ports'), adviceOnPorts());
  }

  private opener(image: ImageBitmap, label: string | Node, open: () => unknown): HTMLElement {
    const button = Object.assign(make('button', thumbnailOf(image), label), { className: 'outlined pictured' });
    button.onclick = (): void => {
      this.dialog.close();
      toastFailure(open());
    };
    return button;
  }

  private cardOf({ id, name, time, image, isOpen }: ListEntry): HTMLElement {
    const when = make('small', isOpen ? 'Open now' : new Date(time).toLocaleString(undefined, TIME_STYLE));
    const open = this.opener(image, when, () => this.client.call(isOpen ? 'catchUp' : 'openStored', id));
    Object.assign(open, { ariaLabel: `Open ${name}`, ariaCurrent: String(isOpen) });
    const field = Object.assign(make('input'), { value: name, ariaLabel: 'Name', title: 'Rename', maxLength: 200 });
    field.onchange = (): void => toastFailure(this.client.call('renameStored', id, field.value.trim()));
    const remove = make('button');
    dressButton(remove, 'trash', `Delete ${name}`);
    remove.onclick = (): void => this.change(this.delete(id, field.value));
    return make('li', open, field, remove);
  }

  private binCardOf({ id, name, image }: ListEntry): HTMLElement {
    const button = make('button', thumbnailOf(image), name, make('small', 'Restore'));
    Object.assign(button, { className: 'outlined pictured', ariaLabel: `Restore ${name}` });
    button.onclick = (): void => this.change(this.client.call('restoreStored', id));
    return make('li', button);
  }

  private async delete(id: string, name: string): Promise<void> {
    try {
      await this.client.call('deleteStored', id);
      const restore = (): void => this.change(this.client.call('restoreStored', id));
      toast(`Moved ${name} to the bin.`, { label: 'Bring it back', accept: restore });
    } catch (error) {
      const erase = (): void => this.change(this.client.call('deleteStored', id, true));
      const text = `Could not move ${name} to the bin: ${messageOf(error)}`;
      showNotice({ text, error: true }, { label: 'Delete it for good', accept: erase });
    }
  }
}
