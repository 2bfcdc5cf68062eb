/** The hunks that are in memory: the program's, and those of whatever else the system has loaded. */
import type { SectionKind } from '../formats/programs/program.ts';
import { fileKey } from '../target/names/layout.ts';
import type { Target } from '../target/target.ts';

export type LoadedSegment = {
  /** Of the file, without its folder. */
  readonly name: string;
  readonly hunk: number;
  readonly address: number;
  readonly size: number;
  /** What stands for its address in an expression, such as `hunk0` or `hunk0@intro`. */
  readonly symbol: string;
  /** It is one of `layout.sections`, and `hunk` is its index there. */
  readonly isProgram: boolean;
  readonly kind?: SectionKind;
  /** In which it was loaded. */
  readonly frame: number;
};

export const withoutFolder = (path: string) => path.replace(/^.*[/:]/s, '');

function programSegments({ layout, loads, machine, title }: Target): LoadedSegment[] {
  const load = loads.all.findLast((each) => each.cycle <= machine.cycle && loads.isProgram(each));
  if (layout.isCovered || (!load && loads.all.length > 0)) return [];
  const name = load && layout.file !== undefined ? withoutFolder(load.name) : title;
  return layout.bases.map((address, hunk) => {
    const { size, kind } = layout.sections[hunk];
    return {
      name,
      hunk,
      address,
      size,
      symbol: `hunk${hunk}`,
      isProgram: true,
      kind,
      frame: load?.frame ?? 0,
    };
  });
}

/** The program's come first, and stay until another file is loaded over them. The rest are in the order of loading. */
export function segmentsOf(target: Target): LoadedSegment[] {
  const { loads, romLoads, history } = target;
  if (!history.inPast) {
    romLoads.noticeCommand();
    loads.noticeUnloading();
  }
  const others = loads.current
    .filter((load) => !loads.isProgram(load))
    .flatMap(({ name, hunks, frame }) =>
      hunks.map(({ address, size }, hunk) => {
        const symbol = `hunk${hunk}@${fileKey(name)}`;
        return { name: withoutFolder(name), hunk, address, size, symbol, isProgram: false, frame };
      }),
    );
  return [...programSegments(target), ...others];
}
