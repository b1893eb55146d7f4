import { messageOf } from '../../base/errors.js';
import { middleCell } from '../camera.js';
import { element, isTyping, make } from '../dom.js';
import { decodeLink, encodeLink } from '../link.js';
import { about, LIST_FORMAT } from '../protocol.js';
import type { Stage } from '../stage/stage.js';
import type { Client } from './client.js';
import { showTextDialog } from './panels/dialogs.js';
import { dismissToasts, showNotice, toast, toastFailure } from './panels/toast.js';
import type { Tools } from './panels/tools.js';

/** The list's file begins by saying what it is. */
const isListFile = (bytes: Uint8Array): boolean =>
  new RegExp(`^\\s*{\\s*"format"\\s*:\\s*"${LIST_FORMAT}"`).test(new TextDecoder().decode(bytes.subarray(0, 200)));

function download(file: Blob, extension: string, name: string = element('name').textContent): void {
  const stem = name.replace(/[^\p{L}\p{N}]+/gu, '-').replace(/^-|-$/g, '');
  const link = make('a');
  link.href = URL.createObjectURL(file);
  link.download = `${stem.slice(0, 80).toLowerCase() || 'pattern'}.${extension}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * Safari takes a copy only within the user's gesture, so the clipboard is given the promise of the text at once.
 * If it refuses, the text is shown for copying by hand.
 */
async function copyText(text: Promise<string>, what: string): Promise<void> {
  const type = 'text/plain';
  const blob = text.then((content) => new Blob([content], { type }));
  const write = async (): Promise<void> => navigator.clipboard.write([new ClipboardItem({ [type]: blob })]);
  const [, written] = await Promise.allSettled([blob, write()]);
  const content = await text;
  if (written.status === 'fulfilled') toast(`Copied ${what}.`);
  else showTextDialog(`Copy ${what}`, content);
}

/** Every way that a pattern comes into the page or leaves it: files, the clipboard and links. */
export class ImportExport {
  constructor(
    private readonly client: Client,
    private readonly stage: Stage,
    private readonly tools: Tools,
  ) {
    const chooser = element<HTMLInputElement>('file');
    chooser.onchange = (): void => {
      toastFailure(this.openFiles([...(chooser.files ?? [])]));
      chooser.value = '';
    };
    addEventListener('hashchange', () => toastFailure(this.openLink()));
    this.listenToClipboard();
    this.listenToDrops();
  }

  open(source: string | Uint8Array, subject: string): Promise<void> {
    dismissToasts();
    return this.client.call('open', source, subject);
  }

  /** Opens a pattern to be watched: it runs at once, and the camera follows it. */
  async watch(source: string | Uint8Array, subject: string): Promise<void> {
    await this.client.call('open', source, subject);
    this.tools.choose('pan');
    this.stage.setFollow(true);
    await this.client.call('play', true);
  }

  /** Opens the link in the address, if there is one, and takes it out so that a reload keeps later work. */
  async openLink(): Promise<void> {
    const fragment = location.hash.slice(1);
    if (!fragment) return;
    history.replaceState(null, '', location.pathname + location.search);
    const subject = 'Could not open the link';
    await this.watch(
      about(subject, () => decodeLink(fragment)),
      subject,
    );
  }

  askForText(): void {
    showTextDialog('Open from text', '', (text) => this.open(text, 'Could not read the text'));
  }

  async save(format: 'rle' | 'macrocell'): Promise<void> {
    download(await this.client.call('save', format), format === 'rle' ? 'rle' : 'mc');
  }

  async savePicture(): Promise<void> {
    const picture = await this.stage.picture();
    if (!picture) throw new Error('The browser could not make the picture.');
    download(picture, 'png');
  }

  async saveList(): Promise<void> {
    download(await this.client.call('saveList'), 'json', 'lifekit patterns');
  }

  copyLink(): Promise<void> {
    return copyText(this.link(), 'a link to this pattern');
  }

  copy(cuts: boolean): Promise<void> {
    const what = this.stage.selection ? 'the selection as RLE' : 'the pattern as RLE';
    return copyText(this.client.call('copy', cuts), what);
  }

  async pasteFromClipboard(): Promise<void> {
    const text = await navigator.clipboard?.readText().catch(() => undefined);
    if (text) await this.paste(text);
    else showTextDialog('Paste', '', (typed) => this.paste(typed));
  }

  private async link(): Promise<string> {
    const fragment = await encodeLink(await this.client.call('textForLink'));
    if (!fragment) throw new Error('This pattern is too large for a link. Save it as a file instead.');
    return new URL(`./#${fragment}`, location.href).href;
  }

  private async paste(text: string): Promise<void> {
    dismissToasts();
    const outcome = await this.client.call('paste', text, middleCell(this.stage.view));
    if (outcome === 'opened') return;
    this.tools.choose('select');
    const note = outcome === 'placed' ? 'Pasted.' : 'Pasted, but it was made for another rule.';
    toast(note, { label: 'Open it alone', accept: () => toastFailure(this.open(text, 'Could not paste')) });
  }

  /** Each joins the list, and the last stays on show. A bad one does not stop the others. */
  private async openFiles(files: File[]): Promise<void> {
    dismissToasts();
    let opened = 0;
    const patterns = files.filter(({ name }) => !/\.rule$/i.test(name));
    // Tables go first, since the patterns may need them.
    for (const file of [...files.filter((one) => !patterns.includes(one)), ...patterns]) {
      const command = patterns.length === 0 || patterns.includes(file) ? 'open' : 'addTable';
      try {
        const [bytes, subject] = [new Uint8Array(await file.arrayBuffer()), `Could not open ${file.name}`];
        if (isListFile(bytes)) {
          await this.client.call('openList', bytes, subject);
          continue;
        }
        await this.client.call(command, bytes, subject, file.name);
        if (patterns.includes(file)) opened++;
      } catch (error) {
        showNotice({ text: messageOf(error), error: true });
      }
    }
    if (opened > 1) toast(`Opened ${opened} files. They are all under Patterns.`);
  }

  private listenToClipboard(): void {
    document.addEventListener('paste', (event) => {
      if (isTyping(event) || !event.clipboardData || document.querySelector('dialog[open]')) return;
      const files = [...event.clipboardData.files];
      toastFailure(files.length > 0 ? this.openFiles(files) : this.paste(event.clipboardData.getData('text')));
    });
  }

  private listenToDrops(): void {
    const hint = element('drop-hint');
    document.addEventListener('dragover', (event) => {
      if (isTyping(event) && !event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      hint.hidden = false;
    });
    document.addEventListener('dragleave', () => {
      hint.hidden = true;
    });
    document.addEventListener('drop', (event) => {
      hint.hidden = true;
      const files = [...(event.dataTransfer?.files ?? [])];
      if (files.length === 0 && isTyping(event)) return;
      event.preventDefault();
      document.querySelector<HTMLDialogElement>('dialog[open]')?.close();
      const text = event.dataTransfer?.getData('text') ?? '';
      toastFailure(files.length > 0 ? this.openFiles(files) : this.open(text, 'Could not read what was dropped'));
    });
  }
}
