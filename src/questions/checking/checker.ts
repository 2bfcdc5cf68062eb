/** Hands each record of a trace to the parts that judge it. */
import { SUPERVISOR } from '../../cpu/status.ts';
import { CpuRegister } from '../../cpu/written.ts';
import type { Input } from '../../machine/inputs.ts';
import type { Machine } from '../../machine/machine.ts';
import { isCustomAddress } from '../../machine/named-registers.ts';
import { ADDRESS_MASK } from '../../machine/regions.ts';
import { A7, type Trace } from '../../machine/trace.ts';
import { CPU, Note } from '../../signals/notes.ts';
import { Channel, CUSTOM_BASE, customRegisters, Register } from '../../signals/registers.ts';
import type { Target } from '../../target/target.ts';
import { isBlitterRegister } from '../blitter.ts';
import { USUAL_ACCESSES, type TraceReader } from '../tracing/follow.ts';
import { Allocations } from './allocations.ts';
import { Blits } from './blits.ts';
import { Bounds } from './bounds.ts';
import { DmaPointers } from './dma-pointers.ts';
import { pointerUseOf, STACK_POINTER, type PointerUse } from './pointers.ts';
import { isSystemCode, Scene } from './scene.ts';
import { Sections } from './sections.ts';
import { Stack } from './stack.ts';
import { UnsetBits } from './unset.ts';
import { mayBeChipRam, WordUsers } from './word-users.ts';

const NOP = 0x4e71;
/** A stack pointer that drops by more has gone to another stack. */
const LARGEST_FRAME = 0x10000;

/** A strobe does the same whether it is read or written. */
const STROBES = [Register.COPJMP1, Register.COPJMP2];
const writeOnly = new Set(
  customRegisters
    .filter(({ readable, first }) => !readable && !STROBES.includes(first))
    .map(({ offset }) => offset),
);

export class Checker implements TraceReader {
  readonly sees = USUAL_ACCESSES;
  readonly scene: Scene;
  private readonly unset: UnsetBits;
  private readonly sections: Sections;
  private readonly allocations: Allocations;
  private readonly stack: Stack;
  private readonly bounds: Bounds;
  private readonly blits: Blits;
  private readonly writers: WordUsers;
  private readonly pointers: DmaPointers;
  /** Of the step that is under way, and its stack pointer. */
  private use: PointerUse = pointerUseOf(NOP);
  private stackPointer = 0;
  private isJudged = false;

  /** `machine` is the one that will replay the target's past. */
  constructor(target: Target, machine: Machine) {
    const scene = (this.scene = new Scene(machine));
    this.unset = new UnsetBits(scene);
    this.sections = new Sections(target, scene, this.unset);
    this.allocations = new Allocations(scene, this.unset);
    this.stack = new Stack(scene);
    this.bounds = new Bounds(scene);
    this.blits = new Blits(scene);
    this.writers = new WordUsers(scene);
    this.pointers = new DmaPointers(scene, this.writers);
    scene.frame = machine.frame;
    this.stack.findTask();
  }

  read(trace: Trace): void {
    const { scene } = this;
    if (trace.length === 0) return;
    scene.trace = trace;
    scene.step = 0;
    scene.blocks.expire();
    this.sections.advanceTo(trace.cycle(0));
    this.allocations.findExec();
    this.stack.findTask();
    for (let record = 0; record < trace.length; record++) {
      const kind = trace.kind(record);
      if (kind === Note.Instruction || kind === Note.Interruption)
        this.begin(record, kind === Note.Instruction);
      else if (kind === Note.Read) this.noteRead(record);
      else if (kind === Note.Write) this.noteWrite(record);
      else if (kind === Note.BlitEnd) this.blits.ended();
    }
    this.unset.finish();
    scene.frame = trace.endFrame;
  }

  input({ method, args }: Input): void {
    if (method === 'poke' || method === 'pokeBytes') {
      const start = args[0] & ADDRESS_MASK;
      this.unset.mark({ start, end: start + (method === 'poke' ? args[1] : args[1].length) }, false);
    } else if (method === 'setRegister') {
      const [name] = args;
      if (name === 'sr') this.unset.setRegister(CpuRegister.Flags);
      else if (/^[ad]\d/.test(name))
        this.unset.setRegister(Number(name[1]) + (name[0] === 'a' ? CpuRegister.A0 : 0));
      if (name === 'usp' || name === 'a7') this.stack.moved();
    } else if (method === 'reset') this.sections.forgetAll();
  }

  private begin(record: number, isInstruction: boolean): void {
    const { scene, unset } = this;
    const { trace } = scene;
    unset.finish();
    const stackPointer = trace.register(record, A7) & ADDRESS_MASK;
    this.endStep(stackPointer, trace.status(record));
    const opcode = isInstruction ? trace.word(record, 0) : undefined;
    const pc = trace.pc(record);
    scene.step = record;
    scene.pc = pc;
    this.use = pointerUseOf(opcode ?? NOP);
    this.stackPointer = stackPointer;
    this.isJudged = isInstruction && scene.isGuest && !isSystemCode(pc);
    if (isInstruction && scene.isGuest) {
      this.allocations.step();
      this.stack.step();
    }
    if (this.isJudged && !this.allocations.isJumpTable(pc)) scene.ownPc = pc;
    unset.begin(opcode);
  }

  /** With the CPU's state after it. */
  private endStep(stackPointer: number, status: number): void {
    const { use } = this;
    this.bounds.loaded(use.loaded);
    if (use.loaded & (1 << STACK_POINTER)) this.stack.moved();
    const grown = this.stackPointer - stackPointer;
    if (!use.movesStack || !this.isJudged || grown <= 0 || grown > LARGEST_FRAME || status & SUPERVISOR)
      return;
    this.unset.mark({ start: stackPointer, end: this.stackPointer - use.pushedBytes }, true);
  }

  private noteRead(record: number): void {
    const { trace } = this.scene;
    const master = trace.master(record);
    const address = trace.address(record);
    if (master === Channel.Copper) return this.pointers.copperRead(address);
    if (master === Channel.Blitter) return this.blits.read(address, trace.blitterSource(record));
    if (master !== CPU) return;
    if (isCustomAddress(address)) return this.readRegister(address & ~1);
    this.unset.read(address, trace.size(record));
    if (mayBeChipRam(address)) this.blits.cpuAccess(address, true);
    if (this.isJudged) this.bounds.read(address);
  }

  private readRegister(address: number): void {
    if (!writeOnly.has(address - CUSTOM_BASE)) return;
    const what = [address, ' is read, though it can only be written, and so it takes whatever is on the bus'];
    this.scene.report({ kind: 'write-only', address, what });
  }

  private noteWrite(record: number): void {
    const { scene } = this;
    const { trace } = scene;
    const master = trace.master(record);
    const address = trace.address(record);
    const size = trace.size(record);
    if (isCustomAddress(address)) return this.writeRegister(record, (address - CUSTOM_BASE) & ~1, master);
    if (master !== CPU) this.unset.set(address, size);
    if (master === Channel.Blitter) this.blits.write(address, trace.value(record) !== trace.old(record));
    if (master !== CPU) return;
    this.unset.write(address, size);
    if (mayBeChipRam(address)) {
      this.writers.note(address);
      this.blits.cpuAccess(address, false);
    }
    if (scene.isGuest && !this.stack.write(address) && this.isJudged)
      this.bounds.write(address, size, this.use);
  }

  private writeRegister(record: number, offset: number, master: Channel | typeof CPU): void {
    const { trace } = this.scene;
    const value = trace.value(record);
    if (isBlitterRegister(CUSTOM_BASE + offset))
      this.blits.writeRegister(offset, trace.size(record), value, trace.cycle(record), master === CPU);
    else if (master !== Channel.Sprites)
      this.pointers.write(offset, value, master === CPU ? undefined : trace.pc(record));
  }
}
