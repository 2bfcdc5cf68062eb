/** Loads a program, and starts it as the shell starts a command, or as Kickstart starts a boot block. */
import { BOOT_CODE } from '../formats/disks/boot-block.ts';
import type { Overlays } from '../formats/programs/hunk-reader.ts';
import type { Path } from './files/paths.ts';
import { openDevice } from './libraries/exec/devices.ts';
import { initHandle, HandleKind, newHandle } from './libraries/dos/handles.ts';
import { TEXT_BYTES } from './layout.ts';
import { newList } from './libraries/exec/lists.ts';
import { allocVec } from './libraries/exec/memory.ts';
import { handOverOverlays } from './overlays.ts';
import { SEGMENT_HEADER_BYTES, type PlacedProgram } from './placement.ts';
import { initPort } from './libraries/exec/signals.ts';
import { Offset, NodeType, toBptr } from './structures.ts';
import type { System } from './system.ts';
import { readBootBlock } from './libraries/trackdisk.ts';

/** A program, and how the shell was told to run it. */
export interface ShellCommand {
  readonly program: PlacedProgram;
  /** Of its file. */
  readonly path: Path;
  readonly arguments?: string;
  /** The current one, unless that is the top one. */
  readonly folder?: Path;
  readonly overlays?: Overlays;
}

const TS_RUN = 2;
const SYSTEM_SIGNALS = 0xffff;
const SIGB_DOS = 8;
const NO_ARGUMENTS = '\n';

/** Returns a BPTR to the segment list, along which packed programs and C start-up code find their hunks. */
function loadSegments(system: System, { segments, hunks }: PlacedProgram): number {
  for (const { address, bytes } of segments) system.setBytes(address, bytes);
  return hunks.reduceRight((next, { start, end }) => {
    system.setLongs(start - SEGMENT_HEADER_BYTES, [0, SEGMENT_HEADER_BYTES + end - start], [4, next]);
    return toBptr(start - 4);
  }, 0);
}

function makeProcess(system: System, { program, path, folder = [] }: ShellCommand): void {
  const [task, cli, nameAt] = [system.process, system.address('cli'), system.address('commandName')];
  const { start, end } = program.userStack;
  const terminal = initHandle(system, system.address('console'), HandleKind.Console);
  const home = initHandle(system, system.address('home'), HandleKind.Disk, path.slice(0, -1));
  const isAtHome = folder.join('/') === path.slice(0, -1).join('/');
  const shortName = path[path.length - 1].slice(0, TEXT_BYTES - 2);
  system.setText(nameAt, String.fromCharCode(shortName.length) + shortName);
  system.setText(system.address('arguments'), NO_ARGUMENTS);
  system.setByte(task + Offset.ln_Type, NodeType.process);
  system.setByte(task + Offset.tc_State, TS_RUN);
  for (const list of [Offset.tc_MemEntry, Offset.pr_LocalVars]) newList(system, task + list);
  initPort(system, task + Offset.pr_MsgPort, SIGB_DOS);
  system.setLongs(
    task,
    [Offset.ln_Name, nameAt + 1],
    [Offset.tc_SigAlloc, SYSTEM_SIGNALS],
    [Offset.tc_SPLower, start],
    [Offset.tc_SPUpper, end],
    [Offset.pr_StackSize, end - start],
    [Offset.pr_TaskNum, 1],
    [Offset.pr_CurrentDir, isAtHome ? home : newHandle(system, HandleKind.Disk, folder)],
    [Offset.pr_HomeDir, home],
    [Offset.pr_CIS, terminal],
    [Offset.pr_COS, terminal],
    [Offset.pr_CLI, toBptr(cli)],
    [Offset.pr_ReturnAddr, end - 4],
    [Offset.pr_Arguments, system.address('arguments')],
  );
  system.setLongs(
    cli,
    [Offset.cli_CommandName, toBptr(nameAt)],
    [Offset.cli_StandardInput, terminal],
    [Offset.cli_CurrentInput, terminal],
    [Offset.cli_StandardOutput, terminal],
    [Offset.cli_CurrentOutput, terminal],
    [Offset.cli_DefaultStack, (end - start) / 4],
    [Offset.cli_Module, loadSegments(system, program)],
  );
}

/** In user mode, with most registers 0. Both stacks lead to the exit, in case the program returns in the other mode. */
export function startProcess(system: System, command: ShellCommand): void {
  const { machine } = system;
  const { program, overlays, path } = command;
  makeProcess(system, command);
  if (overlays) handOverOverlays(system, program, overlays, path);
  machine.setRegister('sr', 0);
  for (const n of [0, 1, 2, 3, 4, 5, 6, 7] as const) {
    machine.setRegister(`d${n}`, 0);
    machine.setRegister(`a${n}`, 0);
  }
  for (const [register, { start, end }] of [
    ['usp', program.userStack],
    ['ssp', program.supervisorStack],
  ] as const) {
    system.setLongs(end - 8, [0, system.address('host_exit')], [4, end - start]);
    machine.setRegister(register, end - 8);
  }
  // The shell happens to leave these, and packers and tiny intros have come to use them.
  machine.setRegister('a3', program.entry - 4);
  machine.setRegister('a4', program.entry);
  machine.setRegister('pc', program.entry);
}

export function passArguments(system: System, text = ''): void {
  const { machine } = system;
  const room = text ? allocVec(system, text.length + 2, 0) : 0;
  const [address, line] = room ? [room, `${text}\n`] : [system.address('arguments'), NO_ARGUMENTS];
  system.setText(address, line, Infinity);
  system.setLong(system.process + Offset.pr_Arguments, address);
  machine.setRegister('a0', address);
  machine.setRegister('d0', line.length);
}

/** What the boot block returns to calls the routine in a0 if d0 is 0. */
export function enterBootBlock(system: System, address: number): void {
  const { machine } = system;
  const request = system.address('bootRequest');
  system.setLong(request + Offset.mn_ReplyPort, system.process + Offset.pr_MsgPort);
  openDevice(system, 'trackdisk.device', 0, request);
  readBootBlock(system, request, address);
  system.push(system.address('after_boot_block'));
  machine.setRegister('a1', request);
  machine.setRegister('a6', system.exec);
  machine.setRegister('pc', address + BOOT_CODE);
}
