/** The commands that ask what routines do: what they touch, whether they have run, when, and for how long. */
import { hex } from '../../cpu/numbers.ts';
import { UserError } from '../../formats/errors.ts';
import { encodeSpeedscope } from '../../formats/speedscope.ts';
import { command, type Report, type Task } from '../language/command.ts';
import { file, ArgumentReader, integer, optional, required } from '../language/parameters.ts';
import { ClockScan, type ScannedClock } from '../probes/clock-scan.ts';
import { Profile } from '../probes/profile.ts';
import { running } from '../running/report.ts';
import { frames } from '../running/stepping.ts';
import type { Session } from '../session.ts';
import { counted } from '../text.ts';

const SHOWN = 25;
const TOP_LEVEL = '(top level)';
/** One word, so that a path after it is no division. */
const frameCount = required('N', (input, session) =>
  integer('N', 1, 100_000).read(new ArgumentReader(input.word()), session),
);

const nameOf = ({ names }: Session, address: number) => names.labelAt(address)?.name ?? hex(address);
const andMore = ({ length }: readonly unknown[]) => (length > SHOWN ? `; the first ${SHOWN} follow` : '');

/** A breakpoint ends it early, and what was measured up to there still counts. */
function* measuring(session: Session, count: number, end: () => void): Task<Report> {
  try {
    return yield* running(session, frames(session, count));
  } finally {
    end();
  }
}

/** Called just as often as its caller, so it has no pace of its own. */
const follows = ({ count, caller }: ScannedClock) =>
  caller !== undefined && Math.abs(caller.count - count) <= 1;

function driverOf(session: Session, clock: ScannedClock): string {
  const { count, caller, cue, isHandler } = clock;
  if (isHandler) return cue ?? 'interrupts';
  const after = cue ? `, after ${cue}` : '';
  if (!caller) return `a loop${after}`;
  const name = nameOf(session, caller.address);
  if (follows(clock)) return `every call of ${name}${after}`;
  if (caller.count <= 1) return `a loop in ${name}${after}`;
  const share =
    caller.count > count
      ? `1 in ${(caller.count / count).toFixed(1)} calls`
      : `${(count / caller.count).toFixed(1)} times a call`;
  return `${share} of ${name}${after}`;
}

function saveProfile(session: Session, profile: Profile, file: string): string {
  const samples = profile.chains.flatMap(({ entries, own, waited, stopped }) => {
    const stack = entries.length > 0 ? entries.map((entry) => nameOf(session, entry)) : [TOP_LEVEL];
    return [
      { stack, weight: own },
      { stack: [...stack, '(bus wait)'], weight: waited },
      { stack: [...stack, '(STOP)'], weight: stopped },
    ].filter(({ weight }) => weight > 0);
  });
  session.files.write(file, encodeSpeedscope(`${session.title}, in CPU cycles`, samples));
  return `wrote ${file}, for speedscope`;
}

function profileReport(session: Session, profile: Profile, run: Report, more: string[]): Report {
  const [busy, waits, stopped] = [profile.sum('own'), profile.sum('waited'), profile.sum('stopped')];
  const cycles = busy + waits + stopped;
  const share = (part: number) => `${((100 * part) / (cycles || 1)).toFixed(1)}%`;
  const routines = profile.routines.map(({ address, ...cost }) => ({
    name: address === null ? TOP_LEVEL : nameOf(session, address),
    address,
    ...cost,
  }));
  const rows = routines
    .slice(0, SHOWN)
    .map(({ name, calls, own, total, ownWaits, totalWaits }) =>
      [name, calls, own, share(own), total, share(total), ownWaits, totalWaits].map(String),
    );
  const summary = `${cycles} cycles: ${share(busy)} at work, ${share(waits)} waiting for the bus, ${share(stopped)} in STOP`;
  return {
    ...run,
    data: { ...run.data, cycles, waits, stopped, routines },
    lines: [...(run.lines ?? []), ...more, summary + andMore(routines)],
    table: [['routine', 'calls', 'own', '', 'total', '', 'own waits', 'total waits'], ...rows],
  };
}

export const routineCommands = [
  command({
    name: 'cover mark',
    usesNoFiles: true,
    parameters: [],
    summary: 'Note which routines have been called so far',
    example: 'frame 100; cover mark',
    run({ machine, findings }) {
      const { size } = (findings.covered = machine.probes.callCounts);
      return { data: { count: size }, lines: [`marked: ${counted(size, 'routine')} called so far`] };
    },
  }),
  command({
    name: 'cover new',
    usesNoFiles: true,
    parameters: [],
    summary: 'List the routines that have been called since the mark, and never before it',
    example: 'frame 100; cover mark; click 240,25; cover new',
    run({ machine, names, findings: { covered } }) {
      if (!covered) throw new UserError('there is no mark; "cover mark" sets one');
      const routines = [...machine.probes.callCounts]
        .filter(([address]) => !covered.has(address))
        .map(([address, calls]) => ({ address, symbol: names.symbol(address) ?? null, calls }))
        .sort((a, b) => a.address - b.address);
      if (routines.length === 0) return { data: { routines }, lines: ['no routine is new'] };
      const rows = routines.map(({ address, calls }) => [names.describe(address), String(calls)]);
      return { data: { routines }, table: [['routine', 'calls'], ...rows] };
    },
  }),
  command({
    name: 'clocks scan',
    usesNoFiles: true,
    parameters: [frameCount],
    summary: 'Run N frames, and rank the routines by how regularly they were called',
    details:
      'The period is the median interval, and the jitter its standard deviation. A routine that runs once in every call ' +
      'of another is left to `--json`. What a call comes after is the last interrupt, or look at the beam or a timer.',
    example: 'frame 100; clocks scan 100',
    *run(session, count) {
      const { machine, traps } = session;
      const scan = new ClockScan(machine);
      const run = yield* measuring(session, count, scan.listen(traps));
      const ms = (cycles: number) => (cycles * 1000) / machine.cyclesPerSecond;
      const clocks = scan.clocks.map((clock) => ({
        name: nameOf(session, clock.address),
        address: clock.address,
        count: clock.count,
        minMs: ms(clock.min),
        medianMs: ms(clock.median),
        maxMs: ms(clock.max),
        jitterMs: ms(clock.jitter),
        driver: driverOf(session, clock),
        follows: follows(clock) ? clock.caller?.address : undefined,
      }));
      const leaders = clocks.filter((clock) => clock.follows === undefined);
      const rows = leaders
        .slice(0, SHOWN)
        .map(({ name, count, medianMs, jitterMs, driver }) => [
          name,
          String(count),
          medianMs.toFixed(2),
          jitterMs.toFixed(2),
          driver,
        ]);
      return {
        ...run,
        data: { ...run.data, clocks },
        lines: [
          ...(run.lines ?? []),
          `${counted(leaders.length, 'routine')} with a pace of their own${andMore(leaders)}`,
        ],
        table:
          rows.length > 0 ? [['routine', 'calls', 'period ms', 'jitter', 'driven by'], ...rows] : undefined,
      };
    },
  }),
  command({
    name: 'profile',
    parameters: [frameCount, optional(file())],
    summary: "Run N frames, and count each routine's cycles",
    details:
      '`own` is without the routines that it calls, and `total` with them. Neither has the interrupts that came ' +
      'meanwhile, nor the waits for the bus, which are counted apart. With FILE it also does `profile save`.',
    example: 'frame 100; profile 50',
    *run(session, count, file) {
      if (file !== undefined) session.files.checkWritable(file);
      const profile = (session.findings.profile = new Profile());
      const run = yield* measuring(session, count, profile.measure(session.machine, session.traps));
      return profileReport(
        session,
        profile,
        run,
        file === undefined ? [] : [saveProfile(session, profile, file)],
      );
    },
  }),
  command({
    name: 'profile save',
    parameters: [file()],
    summary: 'Save the last profile as JSON that speedscope opens',
    example: 'frame 100; profile 10; profile save realm.speedscope.json',
    run(session, file) {
      const { profile } = session.findings;
      if (!profile) throw new UserError('there is no profile; "profile N" makes one');
      return { data: { file }, lines: [saveProfile(session, profile, file)] };
    },
  }),
];
