/**
 * The file board, which gives the host's volumes to a real ROM. It is RAM that holds a driver (board.s), and the host
 * serves that driver's packets with the stand-in's own dos. Like the stand-in, it keeps all its state in that RAM.
 */
import type { Machine } from '../../machine/machine.ts';
import { SYSTEM_RAM_BASE } from '../../machine/regions.ts';
import { CallError } from '../call-error.ts';
import { FileSystem, type Device } from '../files/file-system.ts';
import { RAM } from '../files/layers.ts';
import { volumeIn } from '../libraries/dos/dos-list.ts';
import { answer } from '../libraries/dos/packets.ts';
import { newList } from '../libraries/exec/lists.ts';
import { addMemory, covering } from '../libraries/exec/memory.ts';
import { serve } from '../serving.ts';
import type { Ending } from '../stand-in.ts';
import { fromBptr, MemoryFlag, Offset } from '../structures.ts';
import { System, type LibraryCall, type StandInHost, type StandInRom } from '../system.ts';
import { BOARD_CODE, BOARD_END, Mount } from './layout.ts';
import { giveBackFloppy, lendFloppy, makeSystemVolume, missingModule } from './system-volume.ts';

/** The drive that takes the boot floppy's place. */
export interface BootDrive {
  readonly name: string;
  /** The shell goes on with its startup-sequence, and not with the floppy's. */
  readonly hasScript: boolean;
}

/** A DosEnvec as far as Kickstart 1.3 has it. Nothing reads blocks, but the ROM and its tools look at it. */
const GEOMETRY = [16, 128, 0, 1, 1, 32, 2, 0, 0, 0, 16383, 5, 0, 0x7fffffff, 0x7ffffffe, -128, 0x444f5301];
const DOSTRUE = -1;

/** The list of devices is the ROM's, and the ROM's tasks are left alone. */
class BoardSystem extends System {
  override address(label: string): number {
    return label === 'dosInfo' ? this.long(super.address('romDosInfo')) : super.address(label);
  }

  override get thisTask(): number {
    return this.process;
  }
}

export class FileBoard {
  private readonly system: System;
  /** By unit. */
  private readonly devices: readonly Device[];

  constructor(
    private readonly machine: Machine,
    readonly rom: StandInRom,
    private readonly host: Pick<StandInHost, 'layers' | 'notice'>,
    readonly boot?: BootDrive,
  ) {
    const files = new FileSystem(machine, host.layers);
    // A ROM tries packets that it can do without, so a refusal is no news.
    const silent = { piped: () => undefined, notice: () => {}, print: () => {}, refused: () => {} };
    this.system = new BoardSystem(machine, rom, [], silent, files, 0);
    this.devices = files.devices.filter(({ name, drive }) => drive === undefined && name !== RAM);
  }

  /** On a machine that has not run yet, or has just been reset. */
  fit(): void {
    this.machine.pokeBytes(BOARD_CODE, Uint8Array.from(this.rom.code));
  }

  /** Each is to be called when the CPU is about to execute the instruction at its address. */
  hooks(): [address: number, hook: () => Ending | undefined][] {
    const calls: Record<string, LibraryCall> = {
      power_on: () => this.powerOn(),
      start_handler: (_, { a2, a4, a5 }) => this.startHandler(a2, a4, a5),
      packet: (_, { a2, d7 }) => this.servePacket(a2, d7),
      take_over: (_, { a5, a6 }) => this.takeOver(a5, a6),
    };
    return Object.entries(calls).map(([name, call]) => {
      const stub = { address: this.system.address(`host_${name}`), title: "a drive's handler", call };
      const hook = () => {
        const fault = serve(this.system, stub);
        return fault === undefined ? undefined : { fault };
      };
      return [stub.address, hook];
    });
  }

  /** Df0 has a disk of the user's, so its name no longer stands for the boot drive. */
  noteFloppy(): void {
    if (this.machine.peek(this.system.address('floppyPort'), 4) === 0) return;
    try {
      this.system.metered(() => giveBackFloppy(this.system));
    } catch (error) {
      // A program that has taken the machine over has left no list to mend.
      if (!(error instanceof CallError)) throw error;
      this.machine.poke(this.system.address('floppyPort'), 4, 0);
    }
  }

  private deviceOf(unit: number): Device {
    const device = this.devices.at(unit);
    if (!device) throw new CallError('has been overwritten');
    return device;
  }

  private mountOf(unit: number): number {
    return this.system.address('mounts') + unit * Mount.bytes;
  }

  private powerOn(): void {
    const { system } = this;
    const heap = { start: covering(system.address('rom_end'), 1).end, end: BOARD_END };
    system.clear(SYSTEM_RAM_BASE, system.address('system_ram_end') - SYSTEM_RAM_BASE);
    newList(system, system.exec + Offset.MemList);
    const bank = { ...heap, attributes: MemoryFlag.public, priority: 0 };
    addMemory(system, system.address('heapHeader'), bank, [heap]);
    system.setText(system.address('bootName'), `${this.boot?.name.toUpperCase()}:`);
    for (const [unit, { name }] of this.devices.entries()) {
      const mount = this.mountOf(unit);
      system.setText(mount + Mount.text, name.toUpperCase(), Mount.bytes - Mount.text);
      system.setLongs(
        mount,
        [Mount.name, mount + Mount.text],
        [Mount.driver, system.address('driver_name')],
        [Mount.unit, unit],
      );
      GEOMETRY.forEach((value, index) => system.setLong(mount + Mount.geometry + 4 * index, value));
    }
  }

  /** A handler's first packet has its FileSysStartupMsg, which begins with the unit. Returns that. */
  private startHandler(packet: number, dos: number, port: number): number {
    const { system } = this;
    const unit = system.long(fromBptr(system.long(packet + Offset.dp_Arg1 + 4)));
    const root = system.long(dos + Offset.dl_Root);
    const device = this.deviceOf(unit);
    system.setLong(system.address('romDosInfo'), fromBptr(system.long(root + Offset.rn_Info)));
    system.setLong(system.long(this.mountOf(unit) + Mount.node) + Offset.dol_Task, port);
    volumeIn(system, device);
    system.setLongs(packet, [Offset.dp_Res1, DOSTRUE], [Offset.dp_Res2, 0]);
    return unit;
  }

  private servePacket(packet: number, unit: number): void {
    answer(this.system, packet, this.deviceOf(unit));
    const missing = missingModule(this.system, packet);
    if (missing) this.host.notice(missing);
  }

  /** Returns the name of the script that the shell is to go on with, or 0. */
  private takeOver(shell: number, dos: number): number {
    const { system, boot } = this;
    const device = this.devices.find(({ name }) => name === boot?.name);
    if (!device) return 0;
    makeSystemVolume(system, device, shell, dos);
    lendFloppy(system, device);
    return boot?.hasScript ? system.address('script_name') : 0;
  }
}
