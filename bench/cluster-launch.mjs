// What the cluster benchmarks and tests share.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

/** Keeps both MPIs on shared memory and loopback, and lets them run as root and with more ranks than cores. */
export const localSettings = {
  HYDRA_IFACE: 'lo',
  UCX_TLS: 'self,sm',
  OMPI_ALLOW_RUN_AS_ROOT: '1',
  OMPI_ALLOW_RUN_AS_ROOT_CONFIRM: '1',
  OMPI_MCA_rmaps_base_oversubscribe: '1',
  OMPI_MCA_oob_tcp_if_include: 'lo',
  OMPI_MCA_pml: 'ob1',
  OMPI_MCA_btl: 'self,vader',
};

export const nodeRunning = (path) => [process.execPath, fileURLToPath(new URL(path, import.meta.url))];

/** Runs a command to its end, and gives what it printed. */
export function run([program, ...args], env = {}, timeout = 120_000) {
  const options = { encoding: 'utf8', timeout, env: { ...process.env, ...localSettings, ...env } };
  const { status, stdout, stderr, error } = spawnSync(program, args.map(String), options);
  if (status !== 0) throw new Error(`${program} ${args.join(' ')} failed: ${error ?? stderr}`);
  return stdout;
}

export const reportsOf = (text) => text.match(/^\{.*/gm).map((line) => JSON.parse(line));

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
