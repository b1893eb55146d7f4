import { middleCell } from '../camera.js';
import { element } from '../dom.js';
import type { Status } from '../protocol.js';
import type { Stage } from '../stage/stage.js';
import type { Client } from './client.js';
import type { Action } from './controls.js';
import type { ImportExport } from './import-export.js';
import { askForPlace } from './panels/dialogs.js';
import type { Gallery } from './panels/gallery.js';
import { slackIn } from './panels/objects.js';
import type { Themes } from './panels/themes.js';
import { dismissToasts } from './panels/toast.js';
import type { Tool, Tools } from './panels/tools.js';
import type { Transport } from './panels/transport.js';

export interface Parts {
  readonly client: Client;
  readonly stage: Stage;
  readonly tools: Tools;
  readonly exchange: ImportExport;
  readonly gallery: Gallery;
  readonly transport: Transport;
  readonly themes: Themes;
  switchPanel(): void;
}

const canGoBack = (status: Status): boolean => status.generation > status.start;
const hasSelection = (status: Status): boolean => status.selection !== null;

/** In the order of the list of shortcuts. The worker ignores what cannot be done, so `enabled` is only for show. */
export function actionsOf(parts: Parts): Record<string, Action> {
  const { client, stage, tools, exchange, gallery, transport } = parts;
  const tool = (name: Tool, key: string): Action => ({
    keys: [key],
    run: () => tools.choose(name),
    pressed: () => tools.current === name,
  });
  const onSelection = (keys: string[], run: () => unknown): Action => ({ keys, run, enabled: hasSelection });
  const lookElsewhere = (steered: Promise<void>): Promise<void> => {
    stage.setFollow(false);
    return steered;
  };

  return {
    play: { keys: ['Space'], label: 'Play or pause', run: () => client.call('play') },
    step: { keys: ['.', 'N'], run: () => client.call('step', 1n) },
    back: { keys: [',', 'B'], run: () => client.call('step', -1n), enabled: canGoBack },
    reset: { keys: ['0'], run: () => client.call('reset'), enabled: canGoBack },
    goTo: {
      keys: ['G'],
      label: 'Go to a generation',
      run(): void {
        const field = element<HTMLInputElement>('generation');
        field.focus();
        // In a window without the focus, the field gets no event to select its text by.
        field.select();
      },
    },
    faster: { keys: [']'], label: 'Faster', run: () => transport.changeSpeed(1) },
    slower: { keys: ['['], label: 'Slower', run: () => transport.changeSpeed(-1) },

    zoomIn: { keys: ['+', '='], run: () => stage.zoom(1) },
    zoomOut: { keys: ['-', '_'], run: () => stage.zoom(-1) },
    fit: {
      keys: ['F'],
      run(): Promise<void> {
        stage.setFollow(!!stage.follow);
        return client.call('fit');
      },
    },
    place: { keys: ['J'], run: () => askForPlace((text) => lookElsewhere(client.call('goToPlace', text))) },
    home: { keys: ['H'], run: () => lookElsewhere(client.call('fitStart')) },
    follow: {
      keys: ['T'],
      run: () => stage.setFollow(!stage.follow),
      pressed: () => !!stage.follow,
    },

    pan: tool('pan', 'P'),
    draw: tool('draw', 'D'),
    erase: tool('erase', 'E'),
    select: tool('select', 'S'),
    undo: { keys: ['Ctrl+Z'], run: () => client.call('undo'), enabled: (status) => status.canUndo },
    redo: { keys: ['Ctrl+Y', 'Ctrl+Shift+Z'], run: () => client.call('redo'), enabled: (status) => status.canRedo },

    selectAll: {
      keys: ['Ctrl+A'],
      run(): Promise<void> {
        tools.choose('select');
        return client.call('selectAll');
      },
    },
    deselect: {
      keys: ['Escape'],
      label: 'Select nothing',
      run(): Promise<unknown> {
        dismissToasts();
        return Promise.all([client.call('select', null), client.call('forgetCopies')]);
      },
    },
    rotate: onSelection(['R'], () => client.call('turnSelection', 'rotate')),
    flipX: onSelection(['X'], () => client.call('turnSelection', 'x')),
    flipY: onSelection(['Y'], () => client.call('turnSelection', 'y')),
    fill: onSelection(['5'], () => client.call('fillSelection')),
    delete: onSelection(['Delete', 'Backspace'], () => client.call('deleteSelection')),
    selectObject: {
      keys: ['O'],
      label: 'Select the object at the cursor',
      run(): Promise<void> {
        tools.choose('select');
        return client.call('selectObject', stage.cursor?.cell ?? middleCell(stage.view), slackIn(stage));
      },
    },
    earlier: onSelection(['<'], () => client.call('shiftSelection', -1)),
    later: onSelection(['>'], () => client.call('shiftSelection', 1)),
    findCopies: onSelection(['M'], () => client.call('findCopies')),
    cut: { keys: ['Ctrl+X'], label: 'Cut', run: () => exchange.copy(true) },
    copy: { keys: ['Ctrl+C'], run: () => exchange.copy(false) },
    paste: { keys: ['Ctrl+V'], keysAreNative: true, run: () => exchange.pasteFromClipboard() },

    gallery: { keys: ['L'], run: () => gallery.show() },
    empty: {
      run(): Promise<void> {
        tools.choose('draw');
        return client.call('openEmpty');
      },
    },
    soup: { run: () => client.call('openSoup') },
    type: { run: () => exchange.askForText() },
    open: { keys: ['Ctrl+O'], keysWorkAnywhere: true, run: () => element('file').click() },
    saveRle: { keys: ['Ctrl+S'], keysWorkAnywhere: true, label: 'Save as RLE', run: () => exchange.save('rle') },
    saveMacrocell: { run: () => exchange.save('macrocell') },
    savePng: { run: () => exchange.savePicture() },
    saveList: { run: () => exchange.saveList() },
    link: { run: () => exchange.copyLink() },

    identify: {
      keys: ['I'],
      run(): Promise<void> {
        if (element('panel').hidden) parts.switchPanel();
        return client.call('identify');
      },
    },
    restart: { run: () => client.restart('you stopped it') },
    theme: { run: () => parts.themes.switchLight() },
    nextTheme: { keys: ['C'], label: 'Next theme', run: () => parts.themes.next() },
    panel: { run: parts.switchPanel, pressed: () => !element('panel').hidden },
    help: { keys: ['?'], run: () => element<HTMLDialogElement>('help').showModal() },
  };
}
