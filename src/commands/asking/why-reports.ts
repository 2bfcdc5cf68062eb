/** Puts the answers of `why` into words and fields. */
import { hex } from '../../base/numbers.ts';
import { alignColumns, counted } from '../../base/text.ts';
import { CpuRegister } from '../../cpu/written.ts';
import { customRegisterAt } from '../../machine/named-registers.ts';
import { shownPath } from '../../os/files/paths.ts';
import { Store, type Place } from '../../questions/flow/flow.ts';
import { instructionAt } from '../../questions/views/listing.ts';
import type { Link, Source } from '../../questions/why/chain.ts';
import type { Explanation, Subject } from '../../questions/why/why.ts';
import { driveNames } from '../../target/media/disks.ts';
import { describeAddress } from '../../target/stops/accesses.ts';
import type { Target } from '../../target/target.ts';
import type { Fields, Report } from '../language/report.ts';

export const SHOWN_STEPS = 24;
const SHOWN_OF_A_KIND = 6;
const LISTED_SOURCES = 4096;

const registerName = (register: number) =>
  ['usp', 'ssp', 'flags'][register - CpuRegister.UserStack] ??
  (register < CpuRegister.A0 ? 'd' : 'a') + (register & 7);

const placeName = ({ names }: Target, { store, at }: Place) =>
  store === Store.Register ? registerName(at) : (customRegisterAt(at & ~1) ?? names.symbol(at) ?? hex(at));

function describeSubject({ names }: Target, subject: Subject): string {
  if ('pixel' in subject) return `Pixel ${subject.pixel.x},${subject.pixel.y}`;
  return 'register' in subject ? subject.name : describeAddress(names, subject.address);
}

function action(target: Target, { master, pc, code, call }: Link): string {
  if (master === 'cpu') return instructionAt(target, pc ?? 0, code);
  if (master === 'host') return call ?? 'the debugger or the loader';
  return { blitter: 'a blit', copper: 'the copper', disk: 'disk DMA' }[master];
}

const deedOf = (target: Target, link: Link) => `${action(target, link)} writes ${placeName(target, link.to)}`;

function stepRow(target: Target, link: Link, index: number): string[] {
  const { pc, frame, firstFrame, count, to } = link;
  const since = firstFrame < frame ? `, since frame ${firstFrame}` : '';
  return [
    String(index + 1),
    String(frame),
    pc === null ? '' : (target.names.symbol(pc) ?? hex(pc)),
    action(target, link),
    placeName(target, to) + (count > 1 ? ` (${count} times${since})` : ''),
  ];
}

/** With no number and no count, since those are not known until the search is over. */
export function foundLine(target: Target, link: Link): string {
  const place = link.pc === null ? '' : ` at ${target.names.describe(link.pc)}`;
  return `found in frame ${link.frame}${place}: ${deedOf(target, link)}`;
}

export const stepLine = (target: Target, link: Link, index: number, count: number) =>
  `step ${index + 1} of ${count}: ${deedOf(target, link)}`;

function describeSource(target: Target, source: Source): string {
  const bytes = 'length' in source ? counted(source.length, 'byte') : '';
  const { frame } = target.history.start;
  const initially = frame === 0 ? 'as loaded' : `as in frame ${frame}, where the history starts`;
  switch (source.kind) {
    case 'initial':
      return `${bytes} at ${target.names.describe(source.offset)}, ${initially}`;
    case 'disk':
      return `${bytes} at offset ${hex(source.offset, 1)} of the disk in ${driveNames[source.drive]}`;
    case 'track':
      return `${bytes} of MFM at ${hex(source.offset, 1)} of track ${source.track} in ${driveNames[source.drive]}, outside any AmigaDOS sector's data`;
    case 'file':
      return `${bytes} at offset ${hex(source.offset, 1)} of the file ${shownPath(source.path)}`;
    case 'constant':
      return `the constant of ${instructionAt(target, source.pc, source.code)} at ${target.names.describe(source.pc)}`;
    case 'input':
      return `input, through ${source.register}`;
    case 'chip':
      return `the chip register ${source.register}`;
    case 'register':
      return `${registerName(source.register)}, as it was at the start`;
    case 'host':
      return source.call ? `a result of ${source.call}` : 'a change by the debugger or the loader';
  }
}

function sourceFields({ names }: Target, source: Source): Fields {
  switch (source.kind) {
    case 'initial':
      return {
        kind: 'initial',
        address: source.offset,
        length: source.length,
        symbol: names.symbol(source.offset) ?? null,
      };
    case 'file':
      return { kind: 'file', file: source.path.join('/'), offset: source.offset, length: source.length };
    case 'constant':
      return { kind: 'constant', pc: source.pc, symbol: names.symbol(source.pc) ?? null };
    case 'register':
      return { kind: 'register', register: registerName(source.register) };
    default:
      return { ...source };
  }
}

function sourceLines(target: Target, sources: readonly Source[]): string[] {
  return [...new Set(sources.map(({ kind }) => kind))].flatMap((kind) => {
    const all = sources.filter((source) => source.kind === kind);
    const lines = all.slice(0, SHOWN_OF_A_KIND).map((source) => `  ${describeSource(target, source)}`);
    return all.length > lines.length
      ? [...lines, `  and ${all.length - lines.length} more like that`]
      : lines;
  });
}

/** The sources come last, where a small console still shows them. */
export function whyReport(target: Target, { subject, search }: Explanation, showsAll = false): Report {
  const { links, sources } = search.chain;
  const { isOver } = search;
  const rows = links.map((link, index) => stepRow(target, link, index));
  const left = showsAll ? 0 : Math.max(0, rows.length - SHOWN_STEPS);
  const table = alignColumns(
    [['step', 'frame', 'at', 'does', 'writes'], ...rows].toSpliced(1 + SHOWN_STEPS / 2, left),
  );
  if (left > 0)
    table.splice(1 + SHOWN_STEPS / 2, 0, `... ${counted(left, 'step')} more, which "why steps" lists`);
  const name = describeSubject(target, subject);
  return {
    data: {
      steps: links.map(({ pc, master, frame, cycle, count, firstFrame, call, to }) => ({
        ...{ pc, master, frame, cycle, count, firstFrame, call },
        symbol: pc === null ? null : (target.names.symbol(pc) ?? null),
        [to.store === Store.Register ? 'register' : 'address']:
          to.store === Store.Register ? registerName(to.at) : to.at,
      })),
      sources: sources.slice(0, LISTED_SOURCES).map((source) => sourceFields(target, source)),
      sourceCount: sources.length,
      isComplete: isOver,
    },
    lines: [
      ...(rows.length > 0 ? table : []),
      ...(sources.length > 0 ? [`${name} comes from`, ...sourceLines(target, sources)] : []),
      ...(sources.length === 0 && isOver ? [`${name} comes from nothing that can be named`] : []),
      ...(isOver ? [] : [`the search has got back to frame ${search.frame}; "why more" goes on`]),
    ],
    repeat: isOver ? (links.length > 0 ? 'why older' : undefined) : 'why more',
  };
}
