import { UserError } from '../../formats/errors.ts';
import { encodeSpeedscope } from '../../formats/speedscope.ts';
import { command, type Report } from '../language/command.ts';
import { file, optional } from '../language/parameters.ts';
import { Profile } from '../probes/profile.ts';
import type { Session } from '../session.ts';
import { andMore, frameCount, measuring, nameOf, SHOWN } from './measuring.ts';

const TOP_LEVEL = '(top level)';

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

export const profileCommands = [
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
