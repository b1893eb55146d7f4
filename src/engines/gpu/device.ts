import { LifeError } from '../../base/errors.js';

/** WebGPU's buffer usages. Node has no global for them. */
export const USAGE = { mapRead: 1, copyFrom: 4, copyTo: 8, uniform: 64, storage: 128 } as const;
const MAP_READ = 1;

const SOFTWARE = /swiftshader|llvmpipe|lavapipe|softpipe|basic render|\bwarp\b/i;

export interface Adapter {
  readonly name: string;
  readonly vendor: string;
  /** Whether the processor stands in for a GPU. */
  readonly isSoftware: boolean;
}

export const firstLine = (error: unknown): string =>
  String((error as Error | undefined)?.message ?? error).split('\n')[0];

function describe({ vendor, architecture, device, description, isFallbackAdapter }: GPUAdapterInfo): Adapter {
  // Browsers withhold the model. Node has it in `device`, with hyphens for spaces.
  const model = /^(0x[\da-f]+)?$/i.test(device) ? `${vendor} ${architecture}` : device.replaceAll('-', ' ');
  const isSoftware = Boolean(isFallbackAdapter) || SOFTWARE.test(`${architecture} ${device} ${description}`);
  return { name: model.trim() || description || 'unnamed adapter', vendor, isSoftware };
}

/** A WebGPU device whose failures are errors. Left alone, WebGPU reports them on the side and computes nothing. */
export class Device {
  private readonly pipelines = new Map<string, Promise<GPUComputePipeline>>();
  private loss: string | undefined;

  constructor(
    readonly gpu: GPUDevice,
    readonly adapter: Adapter,
  ) {
    gpu.lost.then(({ message, reason }) => {
      this.loss = firstLine(message || reason);
    });
  }

  get isLost(): boolean {
    return this.loss !== undefined;
  }

  /** Runs some WebGPU calls, and throws if any of them fails. */
  async checked<T>(calls: () => T): Promise<T> {
    const filters = ['validation', 'internal', 'out-of-memory'] as const;
    for (const filter of filters) this.gpu.pushErrorScope(filter);
    const outcome = (async (): Promise<T> => calls())();
    const scopes = Promise.all(filters.map(() => this.gpu.popErrorScope()));
    const [result, [noMemory, ...faults]] = await Promise.all([outcome, scopes]).catch((error) => this.fail(error));
    if (noMemory) throw new LifeError('memory', `the GPU (${this.adapter.name}) is out of memory`);
    const fault = faults.find(Boolean);
    return fault || this.isLost ? this.fail(fault) : result;
  }

  /** Compiles a shader, once for each key. */
  pipeline(key: string, code: () => string): Promise<GPUComputePipeline> {
    const compile = async (): Promise<GPUComputePipeline> => {
      const module = await this.checked(() => this.gpu.createShaderModule({ code: code() }));
      return this.gpu.createComputePipelineAsync({ layout: 'auto', compute: { module } }).catch((e) => this.fail(e));
    };
    const pipeline = this.pipelines.get(key) ?? compile();
    this.pipelines.set(key, pipeline);
    return pipeline;
  }

  /** Records commands and submits them. */
  submit(record: (encoder: GPUCommandEncoder) => void): void {
    const encoder = this.gpu.createCommandEncoder();
    record(encoder);
    this.gpu.queue.submit([encoder.finish()]);
  }

  /** The time at which the work submitted so far is done. A failure shows at the next `checked` or `read`. */
  whenDone(): Promise<number> {
    const now = (): number => performance.now();
    return this.gpu.queue.onSubmittedWorkDone().then(now, now);
  }

  /** Binds the buffers in order. */
  bind(pipeline: GPUComputePipeline, buffers: readonly GPUBuffer[]): GPUBindGroup {
    const entries = buffers.map((buffer, binding) => ({ binding, resource: { buffer } }));
    return this.gpu.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries });
  }

  /** Waits for all submitted work, and shows `use` the first words of a buffer. A lost device cannot get this far. */
  async read<T>(buffer: GPUBuffer, words: number, use: (words: Int32Array) => T): Promise<T> {
    await buffer.mapAsync(MAP_READ, 0, 4 * words).catch((error) => this.fail(error));
    try {
      return use(new Int32Array(buffer.getMappedRange(0, 4 * words)));
    } finally {
      buffer.unmap();
    }
  }

  private fail(cause: unknown): never {
    const what = this.isLost ? `was lost: ${this.loss}` : `failed: ${firstLine(cause)}`;
    throw new LifeError('device', `the GPU (${this.adapter.name}) ${what}`, { cause });
  }
}

async function openDevice(gpu: GPU, remedy: string): Promise<Device> {
  const adapter = await gpu.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter) throw new LifeError('unsupported', `WebGPU found no adapter; ${remedy}`);
  const { maxBufferSize, maxStorageBufferBindingSize } = adapter.limits;
  const described = describe(adapter.info);
  try {
    const requiredLimits = { maxBufferSize, maxStorageBufferBindingSize };
    return new Device(await adapter.requestDevice({ requiredLimits }), described);
  } catch (cause) {
    throw new LifeError('device', `the GPU (${described.name}) cannot be opened: ${firstLine(cause)}`, { cause });
  }
}

const devices = new WeakMap<GPU, Promise<Device>>();

/** The one device that all grids share, opened again if it has been lost. `remedy` says how to get an adapter. */
export async function deviceOf(gpu: GPU, remedy: string, hardwareOnly: boolean): Promise<Device> {
  const reopen = (): Promise<Device> => openDevice(gpu, remedy);
  const opening = devices.get(gpu)?.then((last) => (last.isLost ? reopen() : last), reopen) ?? reopen();
  devices.set(gpu, opening);
  const device = await opening;
  if (hardwareOnly && device.adapter.isSoftware)
    throw new LifeError('unsupported', `${device.adapter.name} is a software adapter`);
  return device;
}
