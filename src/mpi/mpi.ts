// The few MPI calls that lifekit makes, all on MPI_COMM_WORLD and from the main thread. Once MPI has started, none
// blocks: both libraries would spin while they wait.
import type Koffi from 'koffi';
import { LifeError } from '../base/errors.js';
import { libc } from '../platform/node/native/libc.js';
import { detectLaunch, isCutOffFromLauncher } from './launcher.js';
import { findLibrary, keepLoaded, LIBRARY_SETTING, type Library } from './library.js';

/** A transfer under way. Its buffer must be left alone until `isDone` has said yes. */
export interface Request {
  /** Also moves every other transfer along. */
  isDone(): boolean;
}

/**
 * What a message is. Two ranks on a torus are each other's neighbour twice, so edges have one tag each. The parcels
 * of one trade between two ranks count up from theirs.
 */
export const TAGS = { top: 1, bottom: 2, letter: 3, parcel: 4 } as const;

type MpiFunction = (...values: unknown[]) => number;

const THREAD_FUNNELED = 1;
const MOST_BYTES = 2 ** 31 - 1;
const ERROR_TEXT_BYTES = 1024;

/** `H` stands for a handle, and `P` for a pointer. */
const SIGNATURES = {
  Init_thread: 'P P int P',
  Finalize: '',
  Abort: 'H int',
  Comm_set_errhandler: 'H H',
  Error_string: 'int P P',
  Comm_rank: 'H P',
  Comm_size: 'H P',
  Isend: 'P int H int int H P',
  Irecv: 'P int H int int H P',
  Ibcast: 'P int H int H P',
  Iallreduce: 'P P int H H H P',
  Iprobe: 'int int H P P',
  Get_count: 'P H P',
  Test: 'P P P',
} as const;
type CallName = keyof typeof SIGNATURES;

let hasStarted = false;

export class Mpi {
  readonly rank: number;
  readonly size: number;
  private readonly koffi: typeof Koffi;
  private readonly library: Library;
  private readonly calls: Record<CallName, MpiFunction>;
  /** Keeps the memory of unfinished transfers from the garbage collector. */
  private readonly inUse = new Set<readonly ArrayBufferView[]>();
  private readonly answer = new Int32Array(1);
  private readonly status = new Int32Array(16);

  /** Starts MPI, which a process can do once. */
  constructor() {
    if (hasStarted) throw new LifeError('unsupported', 'MPI starts only once in a process');
    const c = libc();
    if (typeof c === 'string') throw new LifeError('unsupported', `MPI is out of reach: ${c}`);
    if (isCutOffFromLauncher())
      throw new LifeError(
        'unsupported',
        'this rank cannot reach its launcher; start it without npx or npm run, as in mpiexec node_modules/.bin/life',
      );
    // UCX, which both MPIs may load, patches brk and mmap and then tries them out by moving the heap's end. V8's
    // threads are using malloc meanwhile, and now and then a rank crashed.
    process.env.UCX_MEM_EVENTS ??= 'no';
    const launch = detectLaunch();
    this.koffi = c.koffi;
    this.library = findLibrary(c.koffi, launch);
    keepLoaded(c.koffi, this.library);
    this.calls = declareCalls(this.library);
    hasStarted = true;
    const { world, errorsReturn } = this.library.handles;
    this.call('Init_thread', null, null, THREAD_FUNNELED, this.answer);
    this.call('Comm_set_errhandler', world, errorsReturn);
    this.rank = this.ask('Comm_rank', world);
    this.size = this.ask('Comm_size', world);
    // A library that cannot hear the launcher makes each process a job of its own.
    if ((launch.size ?? this.size) !== this.size) {
      throw new LifeError(
        'device',
        `the launcher started ${launch.size} ranks, but the ${this.library.family} library sees ${this.size}; set ${LIBRARY_SETTING} to the launcher's own library, or give srun --mpi=pmix or --mpi=pmi2`,
      );
    }
  }

  send(data: ArrayBufferView, to: number, tag: number): Request {
    const { byte, world } = this.library.handles;
    return this.start('Isend', [data], data.byteLength, byte, to, tag, world);
  }

  receive(into: ArrayBufferView, from: number, tag: number): Request {
    const { byte, world } = this.library.handles;
    return this.start('Irecv', [into], into.byteLength, byte, from, tag, world);
  }

  broadcast(data: ArrayBufferView, from: number): Request {
    const { byte, world } = this.library.handles;
    return this.start('Ibcast', [data], data.byteLength, byte, from, world);
  }

  reduce(operation: 'max' | 'sum', values: Float64Array, into: Float64Array): Request {
    const { handles } = this.library;
    return this.start('Iallreduce', [values, into], into.length, handles.double, handles[operation], handles.world);
  }

  /** As `receive`, for a message of any length. */
  receiveAll(from: number, tag: number, take: (message: Uint8Array) => void): Request {
    let request: Request | undefined;
    return {
      isDone: (): boolean => {
        const waiting = request ? undefined : this.probe(tag, from);
        if (waiting) {
          const message = new Uint8Array(waiting.bytes);
          request = this.receive(message, from, tag);
          take(message);
        }
        return request?.isDone() ?? false;
      },
    };
  }

  /** A message with this tag that is waiting to be received. */
  probe(tag: number, from: number = this.library.anySource): { from: number; bytes: number } | undefined {
    const { sourceIndex, handles } = this.library;
    this.call('Iprobe', from, tag, handles.world, this.answer, this.status);
    if (!this.answer[0]) return undefined;
    return { from: this.status[sourceIndex], bytes: this.ask('Get_count', this.status, handles.byte) };
  }

  finish(): void {
    this.call('Finalize');
  }

  /** Ends every rank's process. */
  abort(status: number): never {
    this.calls.Abort(this.library.handles.world, status);
    process.exit(status);
  }

  private start(name: CallName, buffers: readonly ArrayBufferView[], ...rest: unknown[]): Request {
    if (buffers[0].byteLength > MOST_BYTES) throw new LifeError('limit', 'a message between ranks passes 2 GB');
    // Either family's request fits in eight bytes.
    const request = new Int32Array(2);
    this.call(name, ...buffers.map((buffer) => this.koffi.address(buffer)), ...rest, request);
    this.inUse.add(buffers);
    return {
      isDone: (): boolean => {
        if (!this.inUse.has(buffers)) return true;
        this.call('Test', request, this.answer, this.status);
        return this.answer[0] !== 0 && this.inUse.delete(buffers);
      },
    };
  }

  private ask(name: CallName, ...values: unknown[]): number {
    this.call(name, ...values, this.answer);
    return this.answer[0];
  }

  private call(name: CallName, ...values: unknown[]): void {
    const code = this.calls[name](...values);
    if (code === 0) return;
    const text = Buffer.alloc(ERROR_TEXT_BYTES);
    this.calls.Error_string(code, text, this.answer);
    throw new LifeError('device', `MPI_${name} failed: ${text.toString('latin1').split(/[\0\n]/)[0]}`);
  }
}

function declareCalls({ functions, handleType }: Library): Record<CallName, MpiFunction> {
  const types: Record<string, string> = { H: handleType, P: 'void *', int: 'int' };
  const declared = Object.entries(SIGNATURES).map(([name, signature]) => {
    const parameters = (signature.match(/\S+/g) ?? []).map((letter) => types[letter]);
    return [name, functions.func(`MPI_${name}`, 'int', parameters)];
  });
  return Object.fromEntries(declared);
}
