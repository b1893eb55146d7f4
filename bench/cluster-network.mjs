// Runs two ranks in two network namespaces, joined by veth, over TCP: first as they are, then with 1 ms of delay each way.
// Usage: node bench/cluster-network.mjs
// Needs root, iproute2, Open MPI and `npm run build`; where the kernel lacks netem, also vde-switch and vde-wirefilter.
import { spawn } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { run } from './cluster-launch.mjs';
import {
  life,
  measureKernel,
  measureLink,
  model,
  printTable,
  scratch,
  secondsPerGeneration,
  show,
  soupJob,
} from './cluster-model.mjs';

const GRIDS = [
  { width: 16384, height: 16384, stretch: 768 },
  { width: 2048, height: 2048, stretch: 16_800 },
  { width: 16384, height: 16384, stretch: 600, isPlane: true },
  { width: 8192, height: 8192, stretch: 600, isPlane: true },
];
const [WEST, EAST, WIRE] = ['west', 'east', 'wire'].map((name) => `lifekit-${name}-${process.pid}`);
const ADDRESSES = { [WEST]: '10.77.0.1', [EAST]: '10.77.0.2' };

const made = [];
const relays = [];
function cleanUp() {
  for (const relay of relays.splice(0)) relay.kill('SIGKILL');
  for (const namespace of made.splice(0)) run(['ip', 'netns', 'delete', namespace]);
}
process
  .on('exit', cleanUp)
  .on('SIGINT', () => process.exit(130))
  .on('SIGTERM', () => process.exit(130));

const inside = (namespace, command) => ['ip', 'netns', 'exec', namespace, ...command];
const ip = (namespace, words) => run(['ip', '-n', namespace, ...words.split(' ')]);

function makeHosts(...namespaces) {
  cleanUp();
  for (const namespace of namespaces) {
    run(['ip', 'netns', 'add', namespace]);
    made.push(namespace);
    ip(namespace, 'link set lo up');
  }
}

function raiseLinks() {
  for (const [namespace, address] of Object.entries(ADDRESSES)) {
    ip(namespace, `address add ${address}/24 dev veth`);
    ip(namespace, 'link set veth up');
  }
}

/** Puts a program that holds packets back between the hosts: veth, bridge, tap, wirefilter, tap, bridge, veth. */
async function delayInUserSpace() {
  makeHosts(WEST, EAST, WIRE);
  for (const [side, namespace] of Object.entries({ west: WEST, east: EAST })) {
    ip(WIRE, `link add ${side} type veth peer name veth netns ${namespace}`);
    ip(WIRE, `tuntap add tap-${side} mode tap`);
    ip(WIRE, `link add bridge-${side} up type bridge`);
    for (const port of [side, `tap-${side}`]) ip(WIRE, `link set ${port} master bridge-${side} up`);
  }
  raiseLinks();
  const socket = join(scratch, 'switch');
  for (const command of [
    ['vde_switch', '--hub', '--tap', 'tap-west', '--sock', socket],
    ['wirefilter', '-v', `${socket}:tap://tap-east`, '-d', '1'],
  ]) {
    relays.push(spawn('ip', inside(WIRE, command).slice(1), { stdio: ['pipe', 'ignore', 'ignore'] }));
    await pause(500);
    if (relays.at(-1).exitCode !== null) throw new Error(`${command[0]} did not start; is it installed?`);
  }
}

async function addDelay() {
  try {
    for (const namespace of [WEST, EAST])
      run(inside(namespace, 'tc qdisc add dev veth root netem delay 1ms'.split(' ')));
    return 'netem';
  } catch {
    await delayInUserSpace();
    return 'wirefilter';
  }
}

// Stands in for ssh. Open MPI tells machines apart by their names.
const agent = join(scratch, 'agent');
writeFileSync(agent, `#!/bin/sh\nshift\nexec ip netns exec ${EAST} unshare --uts sh -c "hostname east; $*"\n`, {
  mode: 0o755,
});

const MPIEXEC = ['mpiexec.openmpi', '-n', 2, '--bind-to', 'none'];
const overTcp = (command) =>
  run(inside(WEST, [...MPIEXEC, '--host', Object.values(ADDRESSES).join(), ...command]), {
    OMPI_MCA_plm_rsh_agent: agent,
    OMPI_MCA_btl: 'self,tcp',
    OMPI_MCA_btl_tcp_if_include: 'veth',
    OMPI_MCA_oob_tcp_if_include: 'veth',
  });

const output = join(scratch, 'grid.pbm');
const baselines = GRIDS.map((grid) => {
  run([...life, ...soupJob(grid), '-o', output]);
  return { grid, file: readFileSync(output), kernel: measureKernel(grid, 2) };
});

function measure(name, onTwoRanks) {
  const link = measureLink(onTwoRanks);
  return baselines.map((baseline, index) => {
    const { grid, file, kernel } = baseline;
    const path = join(scratch, `${name}-${index}.pbm`.replaceAll(' ', ''));
    const seconds = secondsPerGeneration(onTwoRanks([...life, ...soupJob(grid), '--mpi', '-o', path]));
    if (!readFileSync(path).equals(file)) throw new Error(`${name}: the grid differs from one process's`);
    baseline.seconds ??= seconds;
    const expected = model(grid, { ranks: 2, kernel, ...link });
    const times = [expected, seconds].map(show.time);
    return [
      name,
      show.time(link.latency),
      show.bytes(link.bandwidth),
      show.grid(grid),
      ...times,
      show.ratio(seconds / baseline.seconds),
    ];
  });
}

const rows = measure('shared memory', (command) => run([...MPIEXEC, ...command]));
makeHosts(WEST, EAST);
ip(WEST, `link add veth type veth peer name veth netns ${EAST}`);
raiseLinks();
rows.push(...measure('TCP', overTcp));
rows.push(...measure(`TCP, 1 ms by ${await addDelay()}`, overTcp));
cleanUp();
printTable("Two ranks of Open MPI; each saved grid equals one process's", [
  ['link', 'latency', 'bandwidth', 'grid', 'model', 'a generation', 'slowdown'],
  ...rows,
]);
