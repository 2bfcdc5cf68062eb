/** Reads `.debug_frame` and `.eh_frame`, which say where each routine has put its caller's registers. */
import { UserError } from '../../../base/errors.ts';
import { hex } from '../../../base/numbers.ts';
import { DwarfCursor, type DebugSections } from '../dwarf.ts';
import { cursorIn } from './entries.ts';
import { holds, type Range } from './lists.ts';

/** A register with no rule still has the caller's value. */
export type Rule = { readonly offset: number } | { readonly register: number } | 'lost';

export interface FrameRules {
  /** The caller's stack pointer is a register plus an offset. The registers' offsets count from that. */
  address?: { readonly register: number; readonly offset: number };
  readonly registers: Map<number, Rule>;
}

interface Common {
  readonly codeUnit: number;
  readonly dataUnit: number;
  readonly hasAugmentation: boolean;
  readonly isRelative: boolean;
  readonly instructions: Uint8Array;
}

interface Description extends Range {
  readonly common: Common;
  readonly instructions: Uint8Array;
}

enum Cfa {
  Nop,
  AdvanceLoc1 = 0x02,
  AdvanceLoc2,
  AdvanceLoc4,
  OffsetExtended,
  RestoreExtended,
  Undefined,
  SameValue,
  Register,
  RememberState,
  RestoreState,
  DefCfa,
  DefCfaRegister,
  DefCfaOffset,
  OffsetExtendedSf = 0x11,
  DefCfaSf,
  DefCfaOffsetSf,
  GnuArgsSize = 0x2e,
  AdvanceLoc = 0x40,
  Offset = 0x80,
  Restore = 0xc0,
}
/** The last three have an operand in these bits. */
const OPERAND = 0x3f;
const PC_RELATIVE = 0x10;

function readCommon(input: DwarfCursor): Common {
  const version = input.byte();
  const augmentation = input.string();
  if (version >= 4) input.word();
  const codeUnit = input.number();
  const dataUnit = input.number(true);
  input.number();
  const hasAugmentation = augmentation.startsWith('z');
  const data = hasAugmentation ? input.bytes(input.number()) : [];
  // The encoding of addresses is the last of the data.
  const isRelative = augmentation.includes('R') && ((data.at(-1) ?? 0) & PC_RELATIVE) !== 0;
  return { codeUnit, dataUnit, hasAugmentation, isRelative, instructions: input.ahead };
}

/** Only `.eh_frame` has an address. */
function readTable(table: DwarfCursor, address?: number): Description[] {
  const commons = new Map<number, Common>();
  const descriptions = [];
  for (let length; table.remaining > 0 && (length = table.long());) {
    const at = table.offset;
    const input = new DwarfCursor(table.bytes(length));
    const link = input.long();
    if (link === (address === undefined ? 0xffffffff : 0)) commons.set(at - 4, readCommon(input));
    const common = commons.get(address === undefined ? link : at - link);
    if (!common) continue;
    const start = ((common.isRelative ? (address ?? 0) + at + input.offset : 0) + input.long()) >>> 0;
    const end = start + input.long();
    if (common.hasAugmentation) input.bytes(input.number());
    descriptions.push({ start, end, common, instructions: input.ahead });
  }
  return descriptions;
}

const copyOf = ({ address, registers }: FrameRules): FrameRules => ({
  address,
  registers: new Map(registers),
});

/** Follows the instructions that hold up to so many bytes into the routine. */
function follow(instructions: Uint8Array, common: Common, initial: FrameRules, distance: number): FrameRules {
  const { codeUnit, dataUnit } = common;
  const input = new DwarfCursor(instructions);
  const remembered: FrameRules[] = [];
  let rules = copyOf(initial);
  const save = (register: number, units: number) =>
    rules.registers.set(register, { offset: units * dataUnit });
  const restore = (register: number) =>
    rules.registers.set(register, initial.registers.get(register) ?? { register });
  const define = (register = rules.address?.register ?? 0, offset = rules.address?.offset ?? 0) =>
    (rules.address = { register, offset });
  for (let left = distance; left >= 0 && input.remaining > 0;) {
    const byte = input.byte();
    const op: Cfa = byte & ~OPERAND || byte;
    if (op === Cfa.AdvanceLoc) left -= codeUnit * (byte & OPERAND);
    else if (op === Cfa.AdvanceLoc1) left -= codeUnit * input.byte();
    else if (op === Cfa.AdvanceLoc2) left -= codeUnit * input.word();
    else if (op === Cfa.AdvanceLoc4) left -= codeUnit * input.long();
    else if (op === Cfa.Offset) save(byte & OPERAND, input.number());
    else if (op === Cfa.OffsetExtended) save(input.number(), input.number());
    else if (op === Cfa.OffsetExtendedSf) save(input.number(), input.number(true));
    else if (op === Cfa.Restore) restore(byte & OPERAND);
    else if (op === Cfa.RestoreExtended) restore(input.number());
    else if (op === Cfa.Undefined) rules.registers.set(input.number(), 'lost');
    else if (op === Cfa.SameValue) rules.registers.delete(input.number());
    else if (op === Cfa.Register) rules.registers.set(input.number(), { register: input.number() });
    else if (op === Cfa.RememberState) remembered.push(copyOf(rules));
    else if (op === Cfa.RestoreState) rules = remembered.pop() ?? rules;
    else if (op === Cfa.DefCfa) define(input.number(), input.number());
    else if (op === Cfa.DefCfaSf) define(input.number(), input.number(true) * dataUnit);
    else if (op === Cfa.DefCfaRegister) define(input.number());
    else if (op === Cfa.DefCfaOffset) define(undefined, input.number());
    else if (op === Cfa.DefCfaOffsetSf) define(undefined, input.number(true) * dataUnit);
    else if (op === Cfa.GnuArgsSize) input.number();
    else if (op !== Cfa.Nop) throw new UserError(`its frame has the unknown instruction ${hex(byte, 2)}`);
  }
  return rules;
}

export class CallFrames {
  private readonly descriptions: Description[];
  private readonly known = new Map<number, FrameRules | undefined>();

  constructor(sections: DebugSections, ehFrameAddress: number) {
    this.descriptions = [
      ...readTable(cursorIn(sections, '.debug_frame')),
      ...readTable(cursorIn(sections, '.eh_frame'), ehFrameAddress),
    ];
  }

  /** Those of discarded routines start at 0, so one that does has to end where the `routine` at the PC does. */
  at(pc: number, routine?: Range): FrameRules | undefined {
    if (!this.known.has(pc)) this.known.set(pc, this.workOut(pc, routine));
    return this.known.get(pc);
  }

  private workOut(pc: number, routine?: Range): FrameRules | undefined {
    const found = this.descriptions.find(
      (each) => holds(each, pc) && (each.start > 0 || (routine?.start === 0 && each.end === routine.end)),
    );
    if (!found) return undefined;
    const { common, instructions, start } = found;
    const initial = follow(common.instructions, common, { registers: new Map() }, Infinity);
    return follow(instructions, common, initial, pc - start);
  }
}
