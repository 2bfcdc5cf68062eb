// The interface that the upper layers are written against. The chips behind it come next.
import type { Crop, Picture } from '../video/picture.ts';

export interface MachineConfig {
  /** 512 or 1024. */
  readonly chipKb: number;
  /** 0 to 1536 in steps of 256, at $C00000. */
  readonly slowKb: number;
  /** 0, or a power of two from 64 to 8192, at $200000. */
  readonly fastKb: number;
  readonly ntsc: boolean;
  /** 256 or 512 KiB, big-endian. Without one, the overlay starts off and fast RAM is already in place. */
  readonly rom?: Uint8Array;
  /** 256 or 512 KiB at $E00000. */
  readonly extendedRom?: Uint8Array;
}

/** `run` returns at the first instruction boundary at or after any one of these. */
export interface RunLimit {
  readonly untilCycle?: number;
  readonly untilFrame?: number;
  /** Entering an interrupt counts as one. A CPU in STOP waits for its interrupt or another limit. */
  readonly instructions?: number;
}

/** `halted` is a double bus fault: only a reset helps. */
export type StopCause = 'limit' | 'breakpoint' | 'watch' | 'halted';

export type RegisterName = `${'d' | 'a'}${0 | 1 | 2 | 3 | 4 | 5 | 6 | 7}` | 'pc' | 'sr' | 'usp' | 'ssp';

/** One bus cycle of the CPU, other than an instruction fetch. */
export interface Access {
  readonly address: number;
  readonly size: 1 | 2;
  readonly write: boolean;
  readonly value: number;
}

export interface CiaTimer {
  readonly name: string;
  readonly counter: number;
  readonly latch: number;
  readonly running: boolean;
}

export declare class Machine {
  /** A machine just switched on. `createMachine` in src/debugger/core.ts supplies the core. */
  constructor(core: unknown, config: MachineConfig);
  readonly config: MachineConfig;
  /** CPU cycles in an emulated second. */
  readonly cyclesPerSecond: number;
  readonly framesPerSecond: number;
  /** Draw the pixels of frames that cannot be looked at, too. */
  renderAll: boolean;

  /** Since power-on. A reset does not restart them. */
  readonly cycle: number;
  readonly frame: number;
  readonly beam: { vpos: number; hpos: number };
  /** The CPU is in STOP. */
  readonly waiting: boolean;
  /** The latest exception or interrupt, and the address of the instruction that caused it. */
  readonly lastException: { vector: number; pc: number };

  /** The reset line: RAM, breakpoints and watches stay. */
  reset(): void;
  /**
   * A breakpoint stops before its instruction, also when a limit falls on the same place, but never before the first
   * instruction of a run. A watch stops after the instruction that made the access.
   */
  run(limit: RunLimit): StopCause;
  setBreakpoint(address: number, on: boolean): void;
  setWatch(address: number, length: number, on: boolean): void;
  /** The watched accesses of the last instruction run. */
  readonly watchedAccesses: Access[];

  /** Unsigned. `pc` is the address of the next instruction. */
  register(name: RegisterName): number;
  /** Setting `pc` refills the prefetch queue; setting `sr` swaps stacks as needed. */
  setRegister(name: RegisterName, value: number): void;
  /** What the CPU would read, with no side effect. Addresses wrap at 24 bits. */
  peek(address: number, size: 1 | 2 | 4): number;
  peekBytes(address: number, length: number): Uint8Array;
  /** Writes RAM, or a chip register as the CPU would, in no time, and keeps the prefetch queue in step. */
  poke(address: number, size: 1 | 2 | 4, value: number): void;
  pokeBytes(address: number, bytes: Uint8Array): void;
  regionAt(address: number): 'chip' | 'slow' | 'fast' | 'rom' | 'custom' | 'cia' | 'none';
  /** A readable register's value, or what was last written to a write-only one. */
  customRegister(offset: number): number;
  readonly ciaTimers: CiaTimer[];

  /** The last complete frame. */
  picture(crop: Crop): Picture;
  /** Where a sprite last began to show, in lores pixels from the top left of the `window` crop. */
  spritePosition(sprite: number): { x: number; y: number } | undefined;

  /** Turns the 8-bit counters at once, so keep it under 128 between the guest's readings. */
  moveMouse(dx: number, dy: number): void;
  setMouseButton(button: 'left' | 'right', down: boolean): void;
  /** The bytes sent since the last call. */
  takeSerialOutput(): Uint8Array;

  /** The whole state, as plain bytes. */
  snapshot(): Uint8Array;
  restore(snapshot: Uint8Array): void;
}
