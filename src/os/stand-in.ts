/**
 * What a program finds when there is no Kickstart. Part of it is a small ROM. At certain places in that ROM the host
 * acts, through `hooks`, on the guest's registers and memory. The stand-in itself keeps no state.
 */
import type { Machine } from '../machine/machine.ts';
import { hostCalls } from './libraries/calls.ts';
import { formatOntoStack } from './libraries/exec.ts';
import { faultAddress, handleFault, VECTORS } from './faults.ts';
import { DriveFiles, type Assigns } from './files/drive-files.ts';
import type { Path } from './files/paths.ts';
import { silenceChips } from './hardware.ts';
import { allLibraries, ENTRY_BYTES } from './layout.ts';
import { enterBootBlock, passArguments, startProcess, type ShellCommand } from './process.ts';
import type { StandInRom } from './rom.ts';
import { hostFunction, setUpSystem } from './set-up.ts';
import { Offset } from './structures.ts';
import {
  CallError,
  System,
  unsupported,
  type LibraryCall,
  type StandInHost,
  type Registers,
} from './system.ts';

export interface Launch extends Omit<ShellCommand, 'path'> {
  /** Of the file that was opened. */
  readonly name: string;
  /** An executable gets a command line. A source does not, so that one that leaves d0 alone returns 0. */
  readonly kind: 'executable' | 'source' | 'boot block';
  /** The programs come from an AmigaDOS disk, and their files are those in the drives. */
  readonly disk?: {
    /** Of the first program. */
    readonly path: Path;
    readonly later: readonly ShellCommand[];
    readonly assigns: Assigns;
  };
  /** Why nothing can be run once the boot block has started AmigaDOS. */
  readonly obstacle?: string;
}

/** `refusal` is the last thing that the program asked for in vain. */
export type Ending = ({ returned: number } | { fault: string }) & { refusal?: string };

/** To be called once each time that the CPU is about to execute the instruction at its address. */
export type OsHook = () => Ending | undefined;

const LATE_DOS =
  'the boot block starts AmigaDOS; --start s/startup-sequence goes on from there, and so does --rom';
const ROM_BYTES = 256 << 10;
const JSR_DISPLACEMENT = 0x4ea8;
const argumentRegisters = ['d0', 'd1', 'd2', 'd3', 'd4', 'a0', 'a1', 'a2', 'a3'] as const;

/** To be given to the machine as its extended ROM. */
export const romImage = ({ code }: StandInRom): Uint8Array =>
  Buffer.concat([Uint8Array.from(code)], ROM_BYTES);

const refuseCall: LibraryCall = () => {
  throw unsupported();
};

export class StandIn {
  private readonly system: System;

  constructor(
    private readonly machine: Machine,
    readonly rom: StandInRom,
    host: StandInHost,
    readonly launch: Launch,
  ) {
    const files = launch.disk ? new DriveFiles(machine.drives, launch.disk.assigns) : host;
    this.system = new System(machine, rom.labels, host, files, launch.program.systemBlock);
  }

  /** On a machine that has just been reset. The CPU then stands at the program's first instruction. */
  start(): void {
    const { launch } = this;
    this.run({ ...launch, path: launch.disk?.path ?? [launch.name] });
  }

  hooks(): Map<number, OsHook> {
    const { system, rom, launch } = this;
    const hooks = new Map<number, OsHook>([
      [rom.labels.host_exit, () => this.exit()],
      [rom.labels.host_start_dos, () => ({ fault: launch.obstacle ?? LATE_DOS })],
      [rom.labels.host_format, () => this.serve('exec.library RawDoFmt', formatOntoStack)],
    ]);
    for (const vector of VECTORS) {
      hooks.set(faultAddress(system, vector), () => {
        const fault = handleFault(system, vector);
        return fault === undefined ? undefined : this.ending({ fault });
      });
    }
    for (const [key, library] of allLibraries) {
      library.functions.forEach((name, index) => {
        const title = `${library.name} ${name === '-' ? `function ${-ENTRY_BYTES * (index + 1)}` : name}`;
        hooks.set(hostFunction(system, library, index), () =>
          this.serve(title, hostCalls[key]?.[name] ?? refuseCall),
        );
      });
    }
    return hooks;
  }

  private run(command: ShellCommand): void {
    const { system, launch } = this;
    setUpSystem(system, command.program);
    startProcess(system, command);
    if (launch.kind === 'executable') passArguments(system, command.arguments);
    if (launch.kind === 'boot block') enterBootBlock(system, command.program.entry);
  }

  /** The next program gets a new system, whatever this one has returned or left behind. */
  private exit(): Ending | undefined {
    const { system, machine, launch } = this;
    const turn = system.long(system.process + Offset.pr_ShellPrivate);
    const next = launch.disk?.later[turn];
    if (!next) return this.ending({ returned: machine.register('d0') | 0 });
    silenceChips(system);
    this.run(next);
    system.setLong(system.process + Offset.pr_ShellPrivate, turn + 1);
    machine.setRegister('pc', this.rom.labels.enter_program);
    return undefined;
  }

  private ending(ending: Ending): Ending {
    return { ...ending, refusal: this.system.text(this.system.place('refusal')) || undefined };
  }

  private serve(title: string, call: LibraryCall): Ending | undefined {
    const { machine } = this;
    const registers = Object.fromEntries(argumentRegisters.map((name) => [name, machine.register(name)]));
    try {
      const result = call(this.system, registers as Registers);
      if (typeof result === 'number') machine.setRegister('d0', result);
      return undefined;
    } catch (error) {
      if (!(error instanceof CallError)) throw error;
      this.backToCall();
      return { fault: `${title} ${error.message}` };
    }
  }

  /** Only if the call was the usual `jsr offset(a6)` is its place known. */
  private backToCall(): void {
    const { machine, system } = this;
    const sp = machine.register('a7');
    const call = system.long(sp) - 4;
    if ((system.word(call) & ~7) !== JSR_DISPLACEMENT) return;
    machine.setRegister('pc', call);
    machine.setRegister('a7', sp + 4);
  }
}
