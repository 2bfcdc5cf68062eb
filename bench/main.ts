// The benchmark, by sections. docs/performance.md gives the method.
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { clients } from './clients.ts';
import { features, type Feature } from './features.ts';
import { aros, disks, disksWithNoRom, programs, workloads, type Guest } from './guests.ts';
import { anHour } from './hour.ts';
import { rounded } from './measure.ts';
import { race } from './race.ts';
import { bareNode, firstFrameOf, programsIn, timeStart, type Start } from './start-up.ts';
import { printTable, rowsOf, type Row } from './table.ts';
import { benchTerminal } from './terminal/main.ts';

const SAMPLES = ['realm', 'city'];
/** By default that makes an hour. */
const PAST_PER_FRAME = 30;

function count(option: string, text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new Error(`--${option} takes a whole number above 0, not "${text}".`);
  return Number(text);
}

async function atBothSizes({ usual, cost }: Feature): Promise<Row> {
  const [small, large] = [await cost(usual), await cost(10 * usual)];
  return {
    N: usual.toLocaleString('en'),
    'CPU ms': rounded(small.cpuSeconds * 1000),
    'At 10 N': rounded(large.cpuSeconds * 1000),
    'Peak MiB': rounded(small.peakMiB),
    'MiB at 10 N': rounded(large.peakMiB),
  };
}

async function bench(scratch: string): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      peer: { type: 'string' },
      start: { type: 'string' },
      frames: { type: 'string', default: '6000' },
      runs: { type: 'string', default: '3' },
      only: { type: 'string', default: 'workloads,programs,disks,start-up,features,clients,terminal' },
      rows: { type: 'string', default: '' },
    },
  });
  const [shared = resolve('../shared'), realSoftware] = positionals.map((folder) => resolve(folder));
  const runs = count('runs', values.runs);
  const frames = count('frames', values.frames);
  const starts = values.start === undefined ? [] : programsIn(resolve(values.start));
  const wanted = new RegExp(values.rows, 'i');

  async function section<Item extends { name: string }>(
    [title, heading]: string[],
    items: Item[],
    measure: (item: Item) => Row | Promise<Row>,
  ): Promise<void> {
    const chosen = items.filter(({ name }) => wanted.test(name));
    if (chosen.length > 0) printTable(title, heading, await rowsOf(chosen, measure));
  }

  function races(title: string, guests: Guest[], undrawn: boolean): Promise<void> {
    return section([`${title}: frames a CPU-second over ${frames} frames`, 'Guest'], guests, (guest) =>
      race(guest, { runs, frames, peer: values.peer, undrawn }),
    );
  }

  const sections: Record<string, () => Promise<void>> = {
    workloads() {
      if (!realSoftware)
        console.error('AROS has no figure: give the folder that holds aros/ after the first.');
      const guests = [...workloads(shared), ...(realSoftware ? aros(shared, realSoftware) : [])];
      return races('Workloads', guests, true);
    },
    programs: () => races('Hard cases', programs(), false),
    disks: () => races("Other people's disks", realSoftware ? disks(shared, realSoftware) : [], false),
    async 'start-up'() {
      const time = (start: Start) => timeStart(start, runs);
      const samples = SAMPLES.map((name) => firstFrameOf(name));
      await section(['Start-up, to the first frame. Target: 250 ms', 'Sample'], [bareNode, ...samples], time);
      await section(['Start-up, to the first instruction. Target: 500 ms', 'Program'], starts, time);
    },
    features: () => section(['Features', 'Job'], features, atBothSizes),
    clients: () =>
      section(
        [`Each client, after ${PAST_PER_FRAME * frames} frames of city: elapsed ms`, 'Client'],
        clients,
        (client) => client.time(PAST_PER_FRAME * frames),
      ),
    terminal: () => benchTerminal(wanted),
    hour() {
      // With its contour, each return to the end of the hour would have to run all the way.
      const realm = { name: 'realm', machine: ['--sample', 'realm', '--no-names'] };
      const city = { name: 'city', earlyRoutine: 'viewport_init', machine: ['--sample', 'city'] };
      const others = realSoftware ? disksWithNoRom(realSoftware) : [];
      return section(
        ['An emulated hour: the slowest of each kind', 'Guest'],
        [realm, city, ...others],
        anHour,
      );
    },
  };
  const only = values.only.split(',');
  const unknown = only.find((name) => !Object.hasOwn(sections, name));
  if (unknown !== undefined)
    throw new Error(`--only takes ${Object.keys(sections).join(', ')}, not "${unknown}".`);

  console.log(`${cpus().length} cores of ${cpus()[0].model}, Node ${process.versions.node}, --runs ${runs}`);
  process.chdir(scratch);
  // Its screens listen there, apart from the user's own.
  process.env.XDG_RUNTIME_DIR = scratch;
  for (const name of only) await sections[name]();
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
