// Times the shared workloads, in turn with a peer, and then the screen. docs/performance.md gives the method.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { gunzipSync } from 'node:zlib';
import { measure, measureHalfbrite, median, rounded } from './measure.ts';
import { benchTerminal } from './terminal/main.ts';
import { shortfall } from './work-done.ts';

interface Workload {
  name: string;
  rom: string;
  frames: number;
  roundsAddress: number;
  rounds: { vamiga: number };
  serial?: string;
}

interface Options {
  folder: string;
  scratch: string;
  runs: number;
  frames?: number;
  peer?: string;
}

const renderAll = (frames: number) => ['--render-all', '--max-frames', `${frames + 1}`];

function count(option: string, text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new Error(`--${option} takes a whole number above 0, not "${text}".`);
  return Number(text);
}

/** The machine is deterministic, so one checked run vouches for the timed ones. It warms the file cache too. */
function checkWork(workload: Workload, machine: string[], { folder, scratch }: Options): number {
  const serial = join(scratch, `${workload.name}.serial`);
  const commands = `frame ${workload.frames}; print [${workload.roundsAddress}].l`;
  const { stdout } = measureHalfbrite([
    ...machine,
    ...renderAll(workload.frames),
    '--serial',
    serial,
    '--json',
    '-x',
    commands,
  ]);
  const rounds: number = JSON.parse(stdout.split('\n')[1]).value;
  const problem = shortfall(
    { rounds, serial: readFileSync(serial, 'latin1') },
    {
      rounds: workload.rounds.vamiga,
      serial: workload.serial ? readFileSync(join(folder, workload.serial), 'latin1') : '',
    },
  );
  if (problem) throw new Error(problem);
  return rounds;
}

function timeWorkload(workload: Workload, options: Options): Record<string, number> {
  const { folder, scratch, runs, peer, frames = workload.frames } = options;
  const rom = join(scratch, `${workload.name}.rom`);
  writeFileSync(rom, gunzipSync(readFileSync(join(folder, workload.rom))));
  const machine = ['--rom', rom, '--slow', '0'];
  const rounds = checkWork(workload, machine, options);

  const args = [...machine, '--frames', `${frames}`];
  const turns = Array.from({ length: runs }, () => ({
    ours: measureHalfbrite([...args, ...renderAll(frames)]),
    peerSeconds: peer ? measure(peer, args).cpuSeconds : NaN,
  }));
  const speed = frames / median(turns.map(({ ours }) => ours.cpuSeconds));
  const peerSpeed = frames / median(turns.map(({ peerSeconds }) => peerSeconds));
  return {
    rounds,
    'frames/CPU-s': rounded(speed),
    ...(peer && { peer: rounded(peerSpeed), ratio: rounded(speed / peerSpeed, 2) }),
    'peak MiB': rounded(Math.max(...turns.map(({ ours }) => ours.peakMiB))),
  };
}

function timeStartUp(runs: number): string {
  const starts = Array.from({ length: runs }, () => measureHalfbrite(['--sample', 'realm', '--frames', '1']));
  return `${rounded(median(starts.map(({ wallSeconds }) => wallSeconds)) * 1000)} ms`;
}

async function bench(scratch: string): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      peer: { type: 'string' },
      frames: { type: 'string' },
      runs: { type: 'string', default: '5' },
      only: { type: 'string' },
    },
  });
  const options: Options = {
    folder: join(positionals[0] ?? '../shared', 'workloads'),
    scratch,
    runs: count('runs', values.runs),
    frames: values.frames === undefined ? undefined : count('frames', values.frames),
    peer: values.peer,
  };
  const { only } = values;
  if (![undefined, 'machine', 'terminal'].includes(only))
    throw new Error('--only takes machine or terminal.');
  console.log(`${cpus()[0].model}, Node ${process.versions.node}`);
  if (only !== 'terminal') benchMachine(options);
  if (only !== 'machine') await benchTerminal();
}

function benchMachine(options: Options): void {
  const workloads: Workload[] = JSON.parse(readFileSync(join(options.folder, 'workloads.json'), 'utf8'));

  console.log(`The median of ${options.runs} runs`);
  const rows: Record<string, Record<string, number>> = {};
  for (const workload of workloads) {
    try {
      rows[workload.name] = timeWorkload(workload, options);
    } catch (error) {
      console.error(`${workload.name} has no figure: ${(error as Error).message}`);
      process.exitCode = 1;
    }
  }
  console.table(rows);
  console.log(`Start-up, to the sample's first frame: ${timeStartUp(options.runs)}`);
}

const scratch = mkdtempSync(join(tmpdir(), 'halfbrite-bench-'));
try {
  await bench(scratch);
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 2;
} finally {
  rmSync(scratch, { recursive: true });
}
