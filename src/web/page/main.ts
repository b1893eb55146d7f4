// The viewer's page. It never touches a cell: the library runs in worker/main.ts.

import { element } from '../dom.js';
import { paintHighlights } from '../stage/highlights.js';
import { listenToPointer } from '../stage/pointer.js';
import { Stage } from '../stage/stage.js';
import { actionsOf } from './actions.js';
import { Arrows } from './arrows.js';
import { Client } from './client.js';
import { Controls } from './controls.js';
import { ImportExport } from './import-export.js';
import { Details } from './panels/details.js';
import { closeDialogsOnClick } from './panels/dialogs.js';
import { Gallery } from './panels/gallery.js';
import { ObjectLabel } from './panels/objects.js';
import { Pickers } from './panels/pickers.js';
import { PopulationPlot } from './panels/plot.js';
import { States } from './panels/states.js';
import { Themes } from './panels/themes.js';
import { showNotice, toastFailure } from './panels/toast.js';
import { Tools } from './panels/tools.js';
import { Transport } from './panels/transport.js';
import { showWhereabouts } from './panels/whereabouts.js';
import { loadSettings, saveSettings } from './settings.js';
import { Visit } from './visit.js';

const ownSettings = loadSettings('sessionStorage');
const settings = ownSettings ?? loadSettings('localStorage') ?? {};
const themes: Themes = new Themes(settings, () => {
  stage.setAppearance(themes.appearance);
  plot.redrawSoon();
});
element('panel').hidden = !(settings.panel ?? innerWidth >= 900);

const client: Client = new Client({
  frame: (frame) => stage.show(frame),
  notice: showNotice,
  saving: (saving) => visit.showSaving(saving),
  listChanged: () => gallery.refresh(),
  restarted(failures: number): void {
    toastFailure(visit.recover(failures));
    transport.changeSpeed(0);
  },
  busy(busy: boolean): void {
    element('busy').hidden = !busy;
  },
});
const stage: Stage = new Stage(element('cells'), {
  camera: settings.camera,
  appearance: themes.appearance,
  toolbars: ['tools', 'selection-bar', 'state-bar', 'camera'].map(element),
  look: (sight, ready) => client.look(sight, ready),
  overlay: (canvas, view, inks) => paintHighlights(canvas, view, inks, stage),
  afterPaint: showStatus,
});
const visit: Visit = new Visit(client, stage);
const tools = new Tools(stage, client);
const arrows = new Arrows(stage, tools, client);
const exchange = new ImportExport(client, stage, tools);
const gallery: Gallery = new Gallery(client, stage, (name) => exchange.watch(name, `Could not open ${name}`));
const transport: Transport = new Transport(client, settings.speed);
const plot = new PopulationPlot();
const actions = actionsOf({ client, stage, tools, exchange, gallery, transport, themes, switchPanel });
const panels = [
  new Controls(actions, (event) => arrows.press(event)),
  new Pickers(client),
  transport,
  new Details(),
  new States(client, stage),
  new ObjectLabel(client, stage, tools),
  themes,
  plot,
];

function showStatus(): void {
  const { status } = stage;
  showWhereabouts(stage);
  if (!status) return;
  const selecting = tools.current === 'select' || status.selection !== null;
  element('selection-bar').hidden = !selecting;
  element('state-bar').hidden = selecting || tools.current !== 'draw' || status.states === 2;
  for (const panel of panels) panel.show(status);
}

function switchPanel(): void {
  settings.panel = !!element('panel').hidden;
  element('panel').hidden = !settings.panel;
}

function remember(): void {
  const { status } = stage;
  if (!status) return;
  saveSettings({ ...settings, ...visit.place, playing: status.activity === 'playing', speed: transport.speed.name });
}

listenToPointer(stage, tools);
closeDialogsOnClick();
tools.choose('pan');
addEventListener('pagehide', remember);
document.addEventListener('visibilitychange', () => {
  remember();
  if (document.hidden) toastFailure(client.call('saveNow'));
});
toastFailure(visit.start(settings, !!ownSettings).then(() => exchange.openLink()));
// Browsers allow this on https and localhost only. Elsewhere the viewer just needs its network.
navigator.serviceWorker?.register('service-worker.js').catch(() => {});
