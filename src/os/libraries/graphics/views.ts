/** Views: merging their ViewPorts into lists that the copper can run, and showing those. */
import { Register } from '../../../signals/registers.ts';
import { chain } from '../../fields.ts';
import { VECTORS_END } from '../../layout.ts';
import { MemoryFlag, Offset, SizeOf } from '../../structures.ts';
import type { Part, System } from '../../system.ts';
import { since } from '../declare.ts';
import { nodesOf } from '../exec/lists.ts';
import { allocMem, freeMem } from '../exec/memory.ts';
import { reply, signal } from '../exec/signals.ts';
import { bytesOfWords, instructionsOf, isWait, REGISTER_BITS, type Instruction } from './copper-lists.ts';
import {
  CopList,
  CprList,
  DBufInfo,
  gfxBase,
  Mode,
  RasInfo,
  UCopList,
  View,
  ViewPort,
} from './structures.ts';
import {
  appliesTo,
  lastLine,
  makeViewPort,
  modesOf,
  move,
  NO_PLANES,
  placeOf,
  scrollViewPort,
  SPRITES_IN_FRONT,
} from './viewports.ts';

/** Where the beam is at the top left corner of a standard display. */
export const STANDARD_CORNER = { DxOffset: 0x81, DyOffset: 0x2c };
const INSTRUCTION_BYTES = 4;
const WAIT_MASK = 0xfffe;
const END = [0xffff, WAIT_MASK];
/** The copper counts lines in eight bits, so a wait for a later one has to follow this. */
const END_OF_LINE_255 = [0xffdf, WAIT_MASK];
const LAST_COLUMN = 0xe2;
const NO_MEMORY = 1;
/** One of those that are kept for the system, and that it does not use otherwise. */
const FRAME_SIGNAL_BIT = 7;

/** Moves that follow one wait. */
interface Step {
  readonly line: number;
  readonly column: number;
  readonly moves: Instruction[];
  /** The CopList that is to know where these moves have gone. */
  readonly owner?: number;
}

function stepsOf(instructions: readonly Instruction[], top: number): Step[] {
  const steps: Step[] = [{ line: top, column: 0, moves: [] }];
  for (const instruction of instructions) {
    const [, line, column] = instruction;
    if (isWait(instruction))
      steps.push({ line: top + line, column: Math.min(column, LAST_COLUMN), moves: [] });
    else steps[steps.length - 1].moves.push(instruction);
  }
  return steps.filter(({ moves }) => moves.length > 0);
}

/** A program's own instructions keep their order, even where a wait is for a place that the beam has passed. */
function inOrder(steps: readonly Step[]): Step[] {
  let latest = { line: -Infinity, column: 0 };
  return steps.map((step) => {
    if (compare(step, latest) > 0) latest = step;
    return { ...step, line: latest.line, column: latest.column };
  });
}

const compare = (a: Pick<Step, 'line' | 'column'>, b: typeof a) => a.line - b.line || a.column - b.column;

/** Each ViewPort has the copper until the next one's registers are loaded. */
function merge(system: System, view: View, ports: readonly ViewPort[]): Step[] {
  const places = ports.map((port) => placeOf(system, view, port));
  return ports.flatMap((port, index) => {
    const { y, window } = places[index];
    const [loading, ...rest] = stepsOf(instructionsOf(system, port.DspIns), view.DyOffset);
    const lists = [
      port.SprIns,
      port.ClrIns,
      ...chain(system, UCopList, port.UCopIns, 'Next').map((own) => own.FirstCopList),
    ];
    const own = lists.flatMap((list) => inOrder(stepsOf(instructionsOf(system, list), y)));
    const end = Math.min(lastLine(system), (places.at(index + 1)?.window.top ?? Infinity) - 1);
    const off = {
      line: Math.min(window.bottom, lastLine(system) - 1),
      column: 0,
      moves: [move(Register.BPLCON0, NO_PLANES)],
    };
    return [{ ...loading, owner: port.DspIns }, ...rest, ...own, off]
      .filter(({ line }) => line < end)
      .sort(compare);
  });
}

function assemble(steps: readonly Step[], isLongFrame: boolean, lace: number) {
  const words: number[] = [];
  const starts = new Map<number, number>();
  let reached = { line: 0, column: 0 };
  for (const step of steps) {
    if (compare(step, reached) > 0) {
      const hasCrossed = reached.line > 0xff || (reached.line === 0xff && reached.column >= 0xde);
      // With all colours to load in line 255, its end may have passed. A wait for it would then never end.
      if (step.line > 0xff && !hasCrossed)
        words.push(...(reached.line === 0xff && isBusy(steps, 0xff) ? [] : END_OF_LINE_255));
      words.push(((step.line & 0xff) << 8) | (step.column & 0xfe) | 1, WAIT_MASK);
      reached = step;
    }
    if (step.owner) starts.set(step.owner, 2 * words.length);
    for (const [, first, value] of step.moves.filter((each) => appliesTo(each, isLongFrame))) {
      const register: Register = first & REGISTER_BITS;
      words.push(register, register === Register.BPLCON0 ? value | lace : value);
    }
  }
  return { words: [...words, ...END], starts };
}

/** The copper has time for about this many moves in a line with no planes. */
const MOVES_IN_A_LINE = 53;
const isBusy = (steps: readonly Step[], wanted: number) =>
  steps
    .filter(({ line }) => line === wanted)
    .flatMap(({ moves }) => moves.filter((each) => appliesTo(each, true))).length > MOVES_IN_A_LINE;

export function freeCprList(system: System, address: number): void {
  if (address === 0 || address === system.address('viewCopperList')) return;
  const { start, MaxCount } = CprList(system, address);
  freeMem(system, start, MaxCount * INSTRUCTION_BYTES);
  freeMem(system, address, CprList.size);
}

/** The list that the View has is used again if it is long enough. Returns 0 if there is no memory. */
function listWithRoom(system: System, old: number, count: number): number {
  if (old && CprList(system, old).MaxCount >= count) return old;
  const start = allocMem(system, count * INSTRUCTION_BYTES, MemoryFlag.chip);
  const list = start && allocMem(system, CprList.size, MemoryFlag.clear);
  if (list) CprList(system, list).set({ start, MaxCount: count });
  else freeMem(system, start, count * INSTRUCTION_BYTES);
  if (list) freeCprList(system, old);
  return list;
}

function isInterlaced(system: System, view: View): boolean {
  const modes = chain(system, ViewPort, view.ViewPort, 'Next')
    .filter((port) => !(port.Modes & Mode.hidden))
    .map((port) => modesOf(system, port));
  return [view.Modes, ...modes].some((each) => each & Mode.lace);
}

export function mergeView(system: System, view: View): number {
  const ports = chain(system, ViewPort, view.ViewPort, 'Next').filter(
    ({ Modes, DspIns }) => DspIns && !(Modes & Mode.hidden) && CopList(system, DspIns).Count > 0,
  );
  const steps = merge(system, view, ports);
  const lace = isInterlaced(system, view) ? Mode.lace : 0;
  const fields = [
    ['LOFCprList', 'CopLStart'],
    ['SHFCprList', 'CopSStart'],
  ] as const;
  for (const [listField, startField] of fields.slice(0, lace ? 2 : 1)) {
    const { words, starts } = assemble(steps, listField === 'LOFCprList', lace);
    const list = listWithRoom(system, view[listField], words.length / 2);
    if (list === 0) return NO_MEMORY;
    view[listField] = list;
    const { start } = CprList(system, list);
    system.setBytes(start, bytesOfWords(words));
    for (const [owner, offset] of starts) CopList(system, owner)[startField] = start + offset;
  }
  return 0;
}

/** The vertical blank's server hands the lists to the copper. */
export function loadView(system: System, address: number): void {
  const view = View(system, address || system.address('view'));
  const startOf = (list: number) => CprList(system, list || system.address('viewCopperList')).start;
  const isLaced = view.SHFCprList !== 0 && isInterlaced(system, view);
  gfxBase(system).set({
    ActiView: address,
    LOFlist: startOf(view.LOFCprList),
    SHFlist: startOf(isLaced ? view.SHFCprList : view.LOFCprList),
    Modes: isLaced ? view.Modes | Mode.lace : view.Modes & ~Mode.lace,
  });
}

export function initViewPort(system: System, address: number): void {
  system.clear(address, ViewPort.size);
  ViewPort(system, address).SpritePriorities = SPRITES_IN_FRONT;
}

/** The old bitmap is on show until the frame's end, which is when the messages are answered. */
export function changeBitMap(system: System, port: ViewPort, bitmap: number, buffering: number): void {
  RasInfo(system, port.RasInfo).BitMap = bitmap;
  scrollViewPort(system, port);
  if (buffering === 0) return;
  answerBuffer(system);
  system.setLong(system.address('changedBuffer'), buffering);
}

function answerBuffer(system: System): void {
  const info = DBufInfo(system, system.long(system.address('changedBuffer')));
  if (info.address === 0) return;
  system.setLong(system.address('changedBuffer'), 0);
  for (const message of [info.SafeMessage, info.DispMessage]) {
    if (system.long(message + Offset.mn_ReplyPort)) reply(system, message);
  }
}

function beginFrame(system: System): void {
  answerBuffer(system);
  for (const task of nodesOf(system, system.exec + Offset.TaskWait)) {
    if (system.long(task + Offset.tc_SigWait) === 1 << FRAME_SIGNAL_BIT)
      signal(system, task, 1 << FRAME_SIGNAL_BIT);
  }
}

export const allocBufferInfo = (system: System) => allocMem(system, DBufInfo.size, MemoryFlag.clear);

export function freeBufferInfo(system: System, info: number): void {
  if (system.long(system.address('changedBuffer')) === info)
    system.setLong(system.address('changedBuffer'), 0);
  freeMem(system, info, DBufInfo.size);
}

export const views: Part = {
  /** The View that is there from the start, with its blank list, the DBufInfo that awaits its answers, and how many tasks sleep in WaitTOF. */
  places: { view: SizeOf.view, viewCopperList: SizeOf.cprlist, changedBuffer: 4, frameSleepers: 2 },
  constants: { FRAME_SIGNAL_BIT },
  hooks: { frame_begun: { within: 'vertical blank', call: beginFrame } },
  setUp: (system) => View(system, system.address('view')).set(STANDARD_CORNER),
  calls: {
    InitView(system, { a1 }) {
      system.clear(a1, View.size);
      View(system, a1).set(STANDARD_CORNER);
    },
    InitVPort: (system, { a0 }) => initViewPort(system, a0),
    MakeVPort: (system, { a0, a1 }) =>
      a1 >= VECTORS_END && makeViewPort(system, View(system, a0), ViewPort(system, a1)) ? 0 : NO_MEMORY,
    MrgCop: (system, { a1 }) => mergeView(system, View(system, a1)),
    LoadView: since(
      2,
      (system, { a1 }) => loadView(system, a1),
      (system, { a1 }) => {
        const { start } = CprList(system, View(system, a1 || system.address('view')).LOFCprList);
        gfxBase(system).set({ ActiView: a1, LOFlist: start, SHFlist: start });
      },
    ),
    ScrollVPort: (system, { a0 }) => scrollViewPort(system, ViewPort(system, a0)),
    FreeCprList: (system, { a0 }) => freeCprList(system, a0),
    VBeamPos: ({ machine }) => machine.beam.vpos,
    AllocDBufInfo: allocBufferInfo,
    FreeDBufInfo: (system, { a1 }) => freeBufferInfo(system, a1),
    ChangeVPBitMap: (system, { a0, a1, a2 }) => changeBitMap(system, ViewPort(system, a0), a1, a2),
  },
};
