import { cameraOf } from '../camera.js';
import { element, showText } from '../dom.js';
import type { Saving, WorkMark } from '../protocol.js';
import type { Stage } from '../stage/stage.js';
import type { Client } from './client.js';
import { toast, toastFailure } from './panels/toast.js';
import { notePort } from './ports.js';
import type { PageSettings } from './settings.js';

/** Which pattern this tab is on: brings it back after a reload or a restart, and tells whether it is safe to leave. */
export class Visit {
  private readonly served = document.querySelector<HTMLMetaElement>('meta[name="served-pattern"]')?.content ?? '';
  private saving: Saving | undefined;
  private hasAsked = false;

  constructor(
    private readonly client: Client,
    private readonly stage: Stage,
  ) {
    addEventListener('beforeunload', (event) => {
      if (this.saving?.unsaved || client.busy) event.preventDefault();
    });
  }

  /** For the settings, so that the next `start` finds the way back. */
  get place(): PageSettings {
    const { served, stage } = this;
    return { work: this.saving?.work, served, camera: cameraOf(stage.view), follow: !!stage.follow };
  }

  /** `own` says that the settings are this tab's, and not the last that any tab stored. */
  async start(settings: PageSettings, own: boolean): Promise<void> {
    const { client, stage, served } = this;
    const isReload = own && (!served || settings.served === served);
    const { work } = await client.call('start', { served, last: isReload ? settings.work : undefined });
    const resumes = !!work && sameWork(work, settings.work);
    if (!resumes || !settings.camera) await client.call('fit');
    stage.setFollow(work ? resumes && !!settings.follow : !!served);
    await client.call('play', work ? resumes && !!settings.playing : true);
    if (!work || !served || isReload) return;
    const afresh = (): void => toastFailure(client.call('openServed', served));
    toast('This is your earlier work on the pattern.', { label: 'Open it afresh', accept: afresh });
  }

  async recover(failures: number): Promise<void> {
    await this.client.call('start', { served: this.served, last: this.saving?.work, failures });
    await this.client.call('fit');
  }

  showSaving(saving: Saving): void {
    const { unsaved, problem } = saving;
    const isNew = unsaved && !this.saving?.unsaved;
    this.saving = saving;
    if (isNew && navigator.userActivation.hasBeenActive) this.protectWork();
    const label = element('saving');
    showText(label, problem ? 'Not saved' : unsaved ? 'Saving…' : '');
    Object.assign(label, { title: problem, className: problem ? 'error' : '' });
  }

  /** Not before the user has done something, since Firefox asks for leave. */
  private protectWork(): void {
    notePort(true);
    if (this.hasAsked) return;
    this.hasAsked = true;
    // Otherwise the browser may evict the list. A page on plain http cannot ask.
    navigator.storage?.persist().catch(() => {});
  }
}

/** The first release marked neither its work nor its settings. */
const sameWork = (work: WorkMark, mark: WorkMark | undefined): boolean =>
  mark ? work.id === mark.id && work.writer === mark.writer : work.writer === '';
