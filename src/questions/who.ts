/** Answers who changed a pixel or some memory. */
import { UserError } from '../base/errors.ts';
import type { Point } from '../base/geometry.ts';
import { hex } from '../base/numbers.ts';
import type { Report } from '../commands/language/report.ts';
import { colourAddress, customRegisterAt } from '../machine/named-registers.ts';
import { frameCycles } from '../machine/time.ts';
import type { Task } from '../target/running/task.ts';
import { backtrace, describeAccess, describeAddress } from '../target/stops/accesses.ts';
import type { Target } from '../target/target.ts';
import { findingsOf } from './findings.ts';
import type { Inquiry } from './inquiry.ts';
import { authorOf, lastWrites, startOf, type Bits, type Question, type Write } from './last-write.ts';
import { tracePixel, type Pixel, type PixelBit } from './pixel.ts';
import { instructionAt } from './views/listing.ts';

/** Most colours are set once, and an answer should not wait for a search that far back. */
const COLOUR_FRAMES = 750;
/** A copper list that has stood for longer is taken to be fixed. */
const LIST_FRAMES = 25;
const LONG = 4;
const UNFINISHED = 'the last search was stopped before it had found one';

const writeFields = (write: Write, cause = write) => ({
  master: write.access?.master ?? 'host',
  pc: cause.access?.pc ?? null,
  frame: write.frame,
  cycle: write.cycle,
  stack: cause.calls.map(({ entry }) => entry),
  access: write.access,
});

const describeWrite = ({ names }: Target, { access, frame }: Write) =>
  `frame ${frame}: ${access ? describeAccess(names, access) : 'the debugger or the loader changed it'}`;

function codeLines(target: Target, { access, calls, code }: Write): string[] {
  if (access?.master !== 'cpu' || access.pc === null) return [];
  const [innermost, ...callers] = backtrace(target.names, access.pc, calls);
  return [`${innermost}: ${instructionAt(target, access.pc, code)}`, ...callers];
}

/** What the copper does, some code has told it to. */
function* listChange(target: Target, inquiry: Inquiry, write: Write): Task<Write | undefined> {
  const earliest = write.cycle - LIST_FRAMES * frameCycles(target.machine);
  return yield* authorOf(inquiry, target.history, write, earliest);
}

const listLines = (target: Target, author?: Write) =>
  author ? [`its copper list changed in ${describeWrite(target, author)}`] : [];

function* answer(target: Target, inquiry: Inquiry, question: Question, write?: Write): Task<Report> {
  const { history } = target;
  const findings = findingsOf(target);
  if (!write) {
    findings.whyNoAnswer = `the last question found no change as far back as frame ${history.start.frame}`;
    const data = { master: null, pc: null, frame: null, stack: [] };
    return {
      data,
      lines: [`no change as far back as frame ${history.start.frame}, where the history starts`],
    };
  }
  const start = yield* startOf(inquiry, history, write);
  const cause = start ?? write;
  findings.answer = { question, write, cause };
  const starter = start ? [`started in ${describeWrite(target, start)}`] : [];
  const author = yield* listChange(target, inquiry, cause);
  return {
    data: { ...writeFields(write, cause), listChangedBy: author && writeFields(author) },
    lines: [
      `changed in ${describeWrite(target, write)}`,
      ...starter,
      ...listLines(target, author),
      ...codeLines(target, author ?? cause),
    ],
    repeat: 'who again',
  };
}

export function* ask(target: Target, inquiry: Inquiry, question: Question): Task<Report> {
  const [write] = yield* lastWrites(inquiry, target.history, [question]);
  return yield* answer(target, inquiry, question, write);
}

const bitsOf = ({ address, bit, cycle }: PixelBit): Bits => ({
  address: address + (bit < 8 ? 1 : 0),
  mask: 1 << (bit & 7),
  before: cycle,
});

const sourceFields = ({ plane, address, bit, value }: PixelBit) => ({ plane, address, bit, value });

const sourceLines = ({ names }: Target, sources: readonly PixelBit[]) =>
  sources.map(
    ({ plane, address, bit, value }) =>
      `plane ${plane}: ${describeAddress(names, address)} bit ${bit} is ${value}`,
  );

function pixelLines(target: Target, { x, y }: Point, pixel: Pixel, setter?: Write, author?: Write): string[] {
  const { colour, register, layer, line, frame, sources, hidden } = pixel;
  const name = register === null ? undefined : customRegisterAt(colourAddress(register));
  const set = setter
    ? `set in ${describeWrite(target, setter)}`
    : `was not set lately; "who ${name}" looks further`;
  return [
    `Pixel ${x},${y} is ${hex(colour, 3)}, from ${name ?? 'the one to its left'}: ${layer}, line ${line} of frame ${frame}`,
    ...(hidden?.length ? ['"who under" asks about the playfield behind it'] : []),
    ...(name && sources.length > 0 ? [`${name} ${set}`, ...listLines(target, author)] : []),
    ...sourceLines(target, sources),
  ];
}

/** In the border, and in a background that nothing has drawn on, the question is who set the colour. */
export function* whoDrew(target: Target, inquiry: Inquiry, place: Point): Task<Report> {
  const { machine, history } = target;
  const findings = findingsOf(target);
  const { width, height } = target.picture('window');
  if (place.x >= width || place.y >= height) throw new UserError(`the picture is only ${width}x${height}`);
  const pixel = yield* tracePixel(inquiry, history, machine.cycle, place);
  const { colour, register, layer, line, cycle, sources, deciding } = pixel;
  findings.dropAnswer(UNFINISHED);
  findings.asked = { place, pixel, size: { width, height }, moment: machine.cycle };

  const colourBits =
    register === null ? [] : [{ address: colourAddress(register), mask: 0xff, before: cycle }];
  const earliest = cycle - COLOUR_FRAMES * frameCycles(machine);
  const questions =
    sources.length > 0
      ? [{ bits: deciding.map(bitsOf) }, { bits: colourBits, earliest }]
      : [{ bits: colourBits }];
  const writes = yield* lastWrites(inquiry, history, questions);
  const setter = writes.at(-1);
  const asked = layer === 'background' && !writes[0] && setter ? questions.length - 1 : 0;
  const report = yield* answer(target, inquiry, questions[asked], writes[asked]);
  const author = setter && setter !== writes[asked] ? yield* listChange(target, inquiry, setter) : undefined;
  const planes = sources.map(sourceFields);
  const colourSetBy = setter
    ? { ...writeFields(setter), listChangedBy: author && writeFields(author) }
    : null;
  return {
    ...report,
    data: { ...report.data, ...place, colour, register, layer, line, planes, colourSetBy },
    lines: [
      ...pixelLines(target, place, pixel, setter, author),
      ...(asked > 0 ? ['no write has changed those bits, so the answer is about the colour'] : []),
      ...(report.lines ?? []),
    ],
  };
}

export function* whoDrewBehind(target: Target, inquiry: Inquiry, sources: readonly PixelBit[]): Task<Report> {
  findingsOf(target).dropAnswer(UNFINISHED);
  const report = yield* ask(target, inquiry, { bits: sources.map(bitsOf) });
  return {
    ...report,
    data: { ...report.data, planes: sources.map(sourceFields) },
    lines: [...sourceLines(target, sources), ...(report.lines ?? [])],
  };
}

export function* whoWrote(target: Target, inquiry: Inquiry, at: number, length?: number): Task<Report> {
  const { machine, names } = target;
  const findings = findingsOf(target);
  findings.dropAnswer(UNFINISHED);
  findings.asked = undefined;
  const start = machine.probes.mainAddress(at);
  const count = length ?? (machine.regionAt(at) === 'custom' || at & 1 ? 1 : LONG);
  const bits = Array.from({ length: count }, (_, offset) => ({
    address: start + offset,
    mask: 0xff,
    before: machine.cycle + 1,
  }));
  const report = yield* ask(target, inquiry, { bits, wholeAt: length ? undefined : start });
  const [first, ...rest] = report.lines ?? [];
  return {
    ...report,
    data: { ...report.data, address: at },
    lines: [`${describeAddress(names, at)}: ${first}`, ...rest],
  };
}
