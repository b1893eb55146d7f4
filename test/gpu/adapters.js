// WebGPU in this thread, as a browser has it, with an adapter whose claims can be changed.

import { onTestFinished, vi } from 'vitest';
import { installPlatform, platform } from '../../src/base/platform.js';
import { denseEngine } from '../../src/engines/dense/index.js';
import { backendNamed } from '../../src/kernels/backends.js';
import { advanceFully } from '../support/oracle.js';

/** Dawn lives only as long as this is referred to. */
let dawn;

/** Gives a `GPU`, and the list of the devices that it has made. */
export async function wrappedGpu({ info = {}, limits = {}, patch = () => {} } = {}) {
  dawn ??= (await import('webgpu')).create([]);
  const devices = [];
  const overlay = (real, changes) => new Proxy({}, { get: (_, key) => (key in changes ? changes[key] : real[key]) });
  async function requestAdapter(options) {
    const adapter = await dawn.requestAdapter(options);
    const requestDevice = async (descriptor) => {
      const device = await adapter.requestDevice(descriptor);
      Object.defineProperty(device, 'limits', { value: overlay(device.limits, limits) });
      patch(device);
      devices.push(device);
      return device;
    };
    return { info: overlay(adapter.info, info), limits: adapter.limits, requestDevice };
  }
  return { requestAdapter, devices };
}

/** Until the current test ends, the library reaches the GPU as it does in a browser. */
export async function actAsBrowser(options) {
  const { gpu } = platform;
  const wrapped = await wrappedGpu(options);
  vi.stubGlobal('navigator', { gpu: wrapped });
  installPlatform({ gpu: undefined });
  onTestFinished(() => {
    installPlatform({ gpu });
    vi.unstubAllGlobals();
  });
  return wrapped.devices;
}

export function denseAfter(job, cells, generations) {
  const engine = denseEngine.load({ ...job, backend: backendNamed('auto') }, cells, 0n);
  onTestFinished(() => engine.dispose());
  advanceFully(engine, generations);
  return engine;
}
