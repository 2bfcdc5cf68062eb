import { UserError } from '../base/errors.ts';
import { encodeSpeedscope } from '../formats/speedscope.ts';
import { findingsOf } from '../questions/findings.ts';
import { Profile } from '../questions/profile.ts';
import type { Target } from '../target/target.ts';
import { command } from './language/command.ts';
import { file, optional } from './language/parameters.ts';
import type { Report } from './language/report.ts';
import { andMore, frameCount, measuring, nameOf, SHOWN } from './measuring.ts';

const TOP_LEVEL = '(top level)';

function saveProfile(target: Target, profile: Profile, file: string): string {
  const samples = profile.chains.flatMap(({ entries, own, waited, stopped }) => {
    const stack = entries.length > 0 ? entries.map((entry) => nameOf(target, entry)) : [TOP_LEVEL];
    return [
      { stack, weight: own },
      { stack: [...stack, '(bus wait)'], weight: waited },
      { stack: [...stack, '(STOP)'], weight: stopped },
    ].filter(({ weight }) => weight > 0);
  });
  target.files.write(file, encodeSpeedscope(`${target.title}, in CPU cycles`, samples));
  return `wrote ${file}, for speedscope`;
}

function profileReport(target: Target, profile: Profile, run: Report, more: string[]): Report {
  const [busy, waits, stopped] = [profile.sum('own'), profile.sum('waited'), profile.sum('stopped')];
  const cycles = busy + waits + stopped;
  const share = (part: number) => `${((100 * part) / (cycles || 1)).toFixed(1)}%`;
  const routines = profile.routines.map(({ address, ...cost }) => ({
    name: address === null ? TOP_LEVEL : nameOf(target, address),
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

export const profileCommands = [
  command({
    name: 'profile',
    parameters: [frameCount, optional(file())],
    summary: "Run N frames, and count each routine's cycles",
    details:
      '`own` is without the routines that it calls, and `total` with them. Neither has the interrupts that came ' +
      'meanwhile, nor the waits for the bus, which are counted apart. With FILE it also does `profile save`.',
    example: 'frame 100; profile 50',
    *run(target, count, file) {
      if (file !== undefined) target.files.checkWritable(file);
      const profile = (findingsOf(target).profile = new Profile());
      const run = yield* measuring(target, count, profile.measure(target.machine, target.traps));
      return profileReport(
        target,
        profile,
        run,
        file === undefined ? [] : [saveProfile(target, profile, file)],
      );
    },
  }),
  command({
    name: 'profile save',
    parameters: [file()],
    summary: 'Save the last profile as JSON that speedscope opens',
    example: 'frame 100; profile 10; profile save realm.speedscope.json',
    run(target, file) {
      const { profile } = findingsOf(target);
      if (!profile) throw new UserError('there is no profile; "profile N" makes one');
      return { data: { file }, lines: [saveProfile(target, profile, file)] };
    },
  }),
];
