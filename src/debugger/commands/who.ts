/** The commands that ask who changed a pixel or some memory. */
import { CUSTOM_BASE, Register } from '../../chipset/registers.ts';
import { hex } from '../../cpu/numbers.ts';
import { UserError } from '../../formats/errors.ts';
import type { Point } from '../geometry.ts';
import { stepBack } from '../history/backwards.ts';
import { command, type Report, type Task } from '../language/command.ts';
import { address, integer, optional, point, required } from '../language/parameters.ts';
import { backtrace, describeAddress, describeTransfer } from '../probes/accesses.ts';
import type { Answer } from '../probes/findings.ts';
import { asking, type Inquiry } from '../probes/inquiry.ts';
import { lastWrites, startOf, type Bits, type Question, type Write } from '../probes/last-write.ts';
import { tracePixel, type Pixel, type PixelBit } from '../probes/pixel.ts';
import { customRegisterAt } from '../registers.ts';
import { running } from '../running/report.ts';
import { DONE, type StopEvent } from '../running/stop-event.ts';
import type { Session } from '../session.ts';
import { instructionAt } from '../views/listing.ts';

/** Most colours are set once, and an answer should not wait for a search that far back. */
const COLOUR_FRAMES = 750;
const LONG = 4;
const LONGEST = 0x1000;

const writeFields = (write: Write, cause = write) => ({
  master: write.transfer?.master ?? 'host',
  pc: cause.transfer?.pc ?? null,
  frame: write.frame,
  cycle: write.cycle,
  stack: cause.calls.map(({ entry }) => entry),
  access: write.transfer,
});

const describeWrite = ({ names }: Session, { transfer, frame }: Write) =>
  `frame ${frame}: ${transfer ? describeTransfer(names, transfer) : 'the debugger or the loader changed it'}`;

function codeLines(session: Session, { transfer, calls }: Write): string[] {
  if (transfer?.master !== 'cpu' || transfer.pc === null) return [];
  const [innermost, ...callers] = backtrace(session.names, transfer.pc, calls);
  return [`${innermost}: ${instructionAt(session, transfer.pc)}`, ...callers];
}

function* answer(session: Session, inquiry: Inquiry, question: Question, write?: Write): Task<Report> {
  const { findings, history } = session;
  if (!write) {
    const data = { master: null, pc: null, frame: null, stack: [] };
    return {
      data,
      lines: [`no change as far back as frame ${history.start.frame}, where the history starts`],
    };
  }
  const start = yield* startOf(inquiry, history, write);
  const cause = start ?? write;
  findings.answer = { question, write, cause };
  const starter = start ? [`started in ${describeWrite(session, start)}`] : [];
  return {
    data: writeFields(write, cause),
    lines: [`changed in ${describeWrite(session, write)}`, ...starter, ...codeLines(session, cause)],
    repeat: 'who again',
  };
}

function* ask(session: Session, inquiry: Inquiry, question: Question): Task<Report> {
  const [write] = yield* lastWrites(inquiry, session.history, [question]);
  return yield* answer(session, inquiry, question, write);
}

const bitsOf = ({ address, bit, cycle }: PixelBit): Bits => ({
  address: address + (bit < 8 ? 1 : 0),
  mask: 1 << (bit & 7),
  before: cycle,
});

const colourAddress = (register: number) => CUSTOM_BASE + Register.COLOR00 + 2 * register;

const sourceFields = ({ plane, address, bit, value }: PixelBit) => ({ plane, address, bit, value });

const sourceLines = ({ names }: Session, sources: readonly PixelBit[]) =>
  sources.map(
    ({ plane, address, bit, value }) =>
      `plane ${plane}: ${describeAddress(names, address)} bit ${bit} is ${value}`,
  );

function pixelLines(session: Session, { x, y }: Point, pixel: Pixel, setter?: Write): string[] {
  const { colour, register, layer, line, frame, sources, hidden } = pixel;
  const name = register === null ? undefined : customRegisterAt(colourAddress(register));
  const set = setter
    ? `set in ${describeWrite(session, setter)}`
    : `was not set lately; "who ${name}" looks further`;
  return [
    `Pixel ${x},${y} is ${hex(colour, 3)}, from ${name ?? 'the one to its left'}: ${layer}, line ${line} of frame ${frame}`,
    ...(hidden?.length ? ['"who under" asks about the playfield behind it'] : []),
    ...(name && sources.length > 0 ? [`${name} ${set}`] : []),
    ...sourceLines(session, sources),
  ];
}

/** In the border, and in a background that nothing has drawn on, the question is who set the colour. */
function* whoDrew(session: Session, inquiry: Inquiry, place: Point): Task<Report> {
  const { machine, history, findings } = session;
  const { width, height } = session.picture('window');
  if (place.x >= width || place.y >= height) throw new UserError(`the picture is only ${width}x${height}`);
  // Unless it is from power-on, the history begins within a frame.
  const firstFrame = history.start.frame === 0 ? 0 : history.start.frame + 1;
  const pixel = yield* tracePixel(inquiry, firstFrame, machine.cycle, place.x, place.y);
  const { colour, register, layer, line, cycle, sources, deciding } = pixel;
  findings.hidden = pixel.hidden;

  const colourBits =
    register === null ? [] : [{ address: colourAddress(register), mask: 0xff, before: cycle }];
  const earliest = cycle - (COLOUR_FRAMES * machine.cyclesPerSecond) / machine.framesPerSecond;
  const questions =
    sources.length > 0
      ? [{ bits: deciding.map(bitsOf) }, { bits: colourBits, earliest }]
      : [{ bits: colourBits }];
  const writes = yield* lastWrites(inquiry, history, questions);
  const setter = writes.at(-1);
  const asked = layer === 'background' && !writes[0] && setter ? questions.length - 1 : 0;
  const report = yield* answer(session, inquiry, questions[asked], writes[asked]);
  const [planes, colourSetBy] = [sources.map(sourceFields), setter ? writeFields(setter) : null];
  return {
    ...report,
    data: { ...report.data, ...place, colour, register, layer, line, planes, colourSetBy },
    lines: [
      ...pixelLines(session, place, pixel, setter),
      ...(asked > 0 ? ['no write has changed those bits, so the answer is about the colour'] : []),
      ...(report.lines ?? []),
    ],
  };
}

function* whoDrewBehind(session: Session, inquiry: Inquiry, sources: readonly PixelBit[]): Task<Report> {
  const report = yield* ask(session, inquiry, { bits: sources.map(bitsOf) });
  return {
    ...report,
    data: { ...report.data, planes: sources.map(sourceFields) },
    lines: [...sourceLines(session, sources), ...(report.lines ?? [])],
  };
}

function* whoWrote(session: Session, inquiry: Inquiry, at: number, length?: number): Task<Report> {
  const { machine, names } = session;
  const start = machine.probes.mainAddress(at);
  const count = length ?? (machine.regionAt(at) === 'custom' || at & 1 ? 1 : LONG);
  const bits = Array.from({ length: count }, (_, offset) => ({
    address: start + offset,
    mask: 0xff,
    before: machine.cycle + 1,
  }));
  const report = yield* ask(session, inquiry, { bits, transferAt: length ? undefined : start });
  const [first, ...rest] = report.lines ?? [];
  return {
    ...report,
    data: { ...report.data, address: at },
    lines: [`${describeAddress(names, at)}: ${first}`, ...rest],
  };
}

export function lastAnswer({ findings }: Session): Answer {
  if (!findings.answer)
    throw new UserError('there is no answer to go on from; ask "who X,Y" or "who ADDR" first');
  return findings.answer;
}

function* goTo(session: Session, { moment, transfer }: Write): Task<StopEvent> {
  session.history.moveTo(moment);
  return transfer?.master === 'cpu' ? yield* stepBack(session, 1) : DONE;
}

const subject = required('X,Y|ADDR', (input, session) =>
  (input.rest.includes(',') ? point : address).read(input, session),
);

export const whoCommands = [
  command({
    name: 'who',
    usesNoFiles: true,
    parameters: [subject, optional(integer('LEN', 1, LONGEST))],
    summary: 'Find the last write that changed a pixel of the last frame, or the value at an address',
    details:
      'For a pixel it also tells the layer, the colour register and who set it, and the bit of each plane. ' +
      'For the blitter or the disk, the code is that which started it. With LEN, a change to any of so many bytes counts.',
    example: 'frame 100; click 240,25; who 240,10',
    run(session, what, length) {
      if (typeof what !== 'number' && length) throw new UserError('a pixel has no length');
      session.findings.answer = session.findings.hidden = undefined;
      return asking(session, (inquiry) =>
        typeof what === 'number' ? whoWrote(session, inquiry, what, length) : whoDrew(session, inquiry, what),
      );
    },
  }),
  command({
    name: 'who again',
    usesNoFiles: true,
    parameters: [],
    summary: 'Find the change before the instruction or blit that was last found',
    example: 'frame 100; click 240,25; who 240,10; who again',
    run(session) {
      const { question, cause } = lastAnswer(session);
      const bits = question.bits.map((some) => ({ ...some, before: Math.min(some.before, cause.cycle) }));
      return asking(session, (inquiry) => ask(session, inquiry, { ...question, bits }));
    },
  }),
  command({
    name: 'who under',
    usesNoFiles: true,
    parameters: [],
    summary: 'Ask about the playfield behind the sprite that was last asked about',
    example: 'frame 100; click 240,25; who 240,25; who under',
    run(session) {
      const { hidden } = session.findings;
      if (!hidden?.length)
        throw new UserError('the last question was not about a sprite in front of a playfield');
      session.findings.answer = undefined;
      return asking(session, (inquiry) => whoDrewBehind(session, inquiry, hidden));
    },
  }),
  command({
    name: 'who go',
    usesNoFiles: true,
    parameters: [],
    summary: 'Go back to the instruction that made the change that was last found, or that started its blit',
    example: 'frame 100; click 240,25; who 240,10; who go; regs',
    run: (session) => running(session, goTo(session, lastAnswer(session).cause)),
  }),
];
