/** What a library is, and what its calls work with: the guest's memory, the ROM's labels and a little of the host. */
import type { Machine } from '../machine/machine.ts';
import { CallError } from './call-error.ts';
import type { FileSystem } from './files/file-system.ts';
import type { Layers } from './files/layers.ts';
import { printable } from './files/paths.ts';
import { GuestMemory } from './guest-memory.ts';
import { TEXT_BYTES } from './layout.ts';
import { Offset } from './structures.ts';

/** One build of the stand-in, as plain data. A saved state holds the one that its guest's memory points into. */
export interface StandInRom {
  /** Goes up with the first change, after a release, to what a call means. See `since`. */
  readonly revision: number;
  readonly code: readonly number[];
  /** The addresses of the ROM's routines, and of the places and library bases in the system's RAM. */
  readonly labels: Readonly<Record<string, number>>;
  /** Those that are in the program's own RAM instead, as offsets into the system's block there. */
  readonly inBlock: Readonly<Record<string, number>>;
}

/** All that passes between the stand-in and the world. The same path always gives the same answer. */
export interface StandInHost {
  readonly layers: Layers;
  /** Some of the console's input, if that comes from a pipe and not from the keyboard. */
  piped(offset: number, length: number): Uint8Array | undefined;
  /** Tells the user, once. */
  notice(text: string): void;
  print(bytes: Uint8Array): void;
  /** Hears of each thing that the program asks for in vain. */
  refused(what: string): void;
}

export type Registers = Readonly<Record<`${'d' | 'a'}${0 | 1 | 2 | 3 | 4 | 5 | 6 | 7}`, number>>;

/** A library function that the host serves. If it returns a number, that goes to d0. */
export type LibraryCall = (system: System, registers: Registers) => unknown;
export type LibraryCalls = Readonly<Partial<Record<string, LibraryCall>>>;

/** Returns the request's error number, or `pending` if the device keeps the request and will reply to it later. */
export type Command = (system: System, request: number) => number | 'pending';
/** By `io_Command`. */
export type Commands = Readonly<Partial<Record<number, Command>>>;

/** One subject of a library, with all that it needs. */
export interface Part {
  /** By the function's name. A label such as `exec_Wait` in the ROM takes the place of the call. */
  readonly calls?: LibraryCalls;
  /** A device's. */
  readonly commands?: Commands;
  /** What a device does for OpenDevice, which returns an error number, for CloseDevice, and for AbortIO. */
  readonly open?: (system: System, request: number, unit: number) => number;
  readonly close?: (system: System, request: number) => void;
  readonly abort?: (system: System, request: number) => void;
  /** The places that are lists of a device's pending requests. They are declared by this, and start empty. */
  readonly queues?: readonly string[];
  /** The library does so little that one of its name on the program's disk takes its place. */
  readonly isLastResort?: boolean;
  /** Work for the host within a function that is in the ROM, which asks for it with `jsr host_NAME`. */
  readonly hooks?: Readonly<Record<string, { readonly within: string; readonly call: LibraryCall }>>;
  /** Room in the system's RAM, in bytes, which starts cleared. Each name is a label, in the ROM's source too. */
  readonly places?: Readonly<Record<string, number>>;
  /** Names for the ROM's source, such as the offsets in a structure. */
  readonly constants?: Readonly<Record<string, number>>;
  /** Lines for the ROM that are computed, such as tables. */
  readonly source?: string;
  /** Before each program. Every library has its base by then, and there is memory to allocate. */
  readonly setUp?: (system: System) => void;
}

/** A library, a device or a resource. */
export interface Library {
  /** Such as `exec`, with which its labels begin. */
  readonly key: string;
  readonly kind: 'library' | 'device' | 'resource';
  /** Such as `exec.library`. */
  readonly name: string;
  /** From offset -6 down. A `-` is a private one. */
  readonly functions: readonly string[];
  /** The bytes from its base up. */
  readonly size: number;
  readonly parts: readonly Part[];
}

/** Where more RAM comes from while a program runs. */
export interface RamSupply {
  /** Says whether the machine has more now. */
  provide(need: { bytes: number; isChip: boolean }): boolean;
  /** Hears that the program has asked how much there is. */
  measured?(): void;
}

/** An executable in memory. */
export interface LoadedFile {
  /** As the system was given it, perhaps with a path. */
  readonly name: string;
  readonly hunks: readonly { readonly address: number; readonly size: number }[];
}

export interface LoadListener {
  /** A new system is about to start, with this program in it. A boot block is no file. */
  launch(file?: LoadedFile): void;
  add(file: LoadedFile): void;
}

export class System extends GuestMemory {
  ramSupply?: RamSupply;
  loadListener?: LoadListener;

  constructor(
    machine: Machine,
    readonly rom: StandInRom,
    readonly libraries: readonly Library[],
    readonly host: Omit<StandInHost, 'layers'>,
    readonly files: FileSystem,
    private readonly block: number,
  ) {
    super(machine);
  }

  /** A state from an earlier release lacks the labels that have come since. */
  has(label: string): boolean {
    return label in this.rom.labels || label in this.rom.inBlock;
  }

  /** Of a routine in the ROM or of a place. */
  address(label: string): number {
    const { labels, inBlock } = this.rom;
    if (!this.has(label))
      throw new CallError(
        `needs ${label}, which this state's older system lacks ("reset" starts on today's)`,
      );
    return labels[label] ?? this.block + inBlock[label];
  }

  base(key: string): number {
    return this.address(`${key}_base`);
  }

  get exec(): number {
    return this.base('exec');
  }

  get process(): number {
    return this.address('process');
  }

  /** The task that is running. `process` is the one that the program started in. */
  get thisTask(): number {
    return this.long(this.exec + Offset.ThisTask);
  }

  /** Makes the `rts` that follows a hook lead to a routine in the ROM, which then returns to the caller. */
  continueAt(label: string): void {
    this.push(this.address(label));
  }

  /** Makes the `rts` that follows a hook lead to a routine that finds `value` on top of the stack. */
  finishAt(routine: number, value: number): void {
    this.push(value);
    this.push(routine);
  }

  /** Keeps what the program could not have, to be told if it then fails. Returns the NULL that it gets instead. */
  refuse(what: string): 0 {
    this.setText(this.address('refusal'), what);
    this.host.refused(this.refusal);
    return 0;
  }

  /** The last thing that the program asked for in vain, with nothing that would work a terminal. */
  get refusal(): string {
    return printable(this.text(this.address('refusal'), TEXT_BYTES));
  }
}
