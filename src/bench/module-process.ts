import { type ChildProcess, fork } from 'node:child_process';
import { resolve } from 'node:path';
import { LifeError } from '../base/errors.js';
import { printable } from '../formats/stream/bytes.js';
import { distFile } from '../platform/node/package.js';
import type { HostReply, ModuleHost } from './module-host.js';

/** Why a step's module has no row. `picture` is some lines that show it. */
export class StepFault extends LifeError {
  constructor(
    message: string,
    readonly picture: readonly string[] = [],
  ) {
    super('argument', printable(message));
  }
}

/** A step's module, and how long each call of it may take. */
export interface StepFile {
  readonly path: string;
  readonly patienceSeconds?: number;
  readonly signal?: AbortSignal | undefined;
}

/** One of the course's own steps. */
export const stepPath = (name: string): string =>
  resolve(distFile('step-host.js'), '../../examples/steps', `${name}.mjs`);

/** The baseline takes 16 bytes of heap for each cell. */
const HEAP_MEGABYTES = 8192;

export class ModuleProcess {
  private readonly child: ChildProcess;
  private readonly ended: Promise<never>;

  constructor(private readonly file: StepFile) {
    // What the module prints goes to stderr, since stdout has the rows.
    this.child = fork(distFile('step-host.js'), {
      execArgv: [`--max-old-space-size=${HEAP_MEGABYTES}`],
      serialization: 'advanced',
      stdio: ['ignore', 2, 2, 'ipc'],
    });
    this.ended = new Promise((_, reject) => {
      this.child.on('error', reject);
      this.child.on('exit', (status, signal) =>
        reject(new StepFault(`its process ended with ${signal ?? `status ${status}`}`)),
      );
    });
    this.ended.catch(() => {});
  }

  async call<M extends keyof ModuleHost>(
    method: M,
    ...values: Parameters<ModuleHost[M]>
  ): Promise<Awaited<ReturnType<ModuleHost[M]>>> {
    const { patienceSeconds, signal } = this.file;
    let finish = (): void => {};
    const answer = new Promise<HostReply>((settle, reject) => {
      const call = `${method}(${method === 'step' ? values[0] : ''})`;
      const giveUp = (): void =>
        reject(new StepFault(`given up, as ${method === 'load' ? 'loading' : call} took over ${patienceSeconds} s`));
      const timer = patienceSeconds && setTimeout(giveUp, 1000 * patienceSeconds);
      const abort = (): void => reject(signal?.reason);
      signal?.addEventListener('abort', abort);
      this.child.once('message', settle).send([method, ...values], () => {});
      finish = (): void => {
        clearTimeout(timer);
        signal?.removeEventListener('abort', abort);
      };
    });
    try {
      const reply = await Promise.race([answer, this.ended]);
      if ('fault' in reply) throw new StepFault(reply.fault);
      return reply.value as Awaited<ReturnType<ModuleHost[M]>>;
    } catch (error) {
      // Ctrl-C reaches the child too.
      signal?.throwIfAborted();
      throw error;
    } finally {
      finish();
    }
  }

  dispose(): void {
    this.child.kill('SIGKILL');
  }
}
