/** Builds what Kickstart has built by the time that it runs a program: libraries, memory lists and interrupts. */
import { Register } from '../chipset/registers.ts';
import { addIntServer, intVector, jumpTo, setVector } from './libraries/exec.ts';
import { faultAddress, PRIVILEGE_VIOLATION, VECTORS } from './faults.ts';
import { setUpChips } from './hardware.ts';
import { ENTRY_BYTES, allLibraries, SYSTEM_BYTES, SYSTEM_CHIP_BYTES, type Library } from './layout.ts';
import { addTail, newList } from './libraries/lists.ts';
import { addMemory } from './libraries/memory.ts';
import { ramRanges, type PlacedProgram } from './placement.ts';
import { Offset, NodeType, SETCLR, SizeOf } from './structures.ts';
import type { System } from './system.ts';

/** That of Kickstart 3.1. */
const VERSION = 40;
const LEVEL_0_VECTOR = 24;
const InterruptBit = { ports: 3, copper: 4, verticalBlank: 5, blitter: 6, external: 13 };
const KEYBOARD_BIT = 3;
/** The master switch and software interrupts. Each server switches on its own. */
const INTERRUPTS_ON = 0xc004;

const execLists = [
  'MemList',
  'ResourceList',
  'DeviceList',
  'IntrList',
  'LibList',
  'PortList',
  'TaskReady',
  'TaskWait',
  'SemaphoreList',
] as const;
const listOfKind = { library: Offset.LibList, device: Offset.DeviceList, resource: Offset.ResourceList };

/** Where the host serves or refuses a function. */
export const hostFunction = ({ labels }: System, library: Library, index: number) =>
  labels.host_functions + 4 * (library.firstFunction + index);

function addLibraries(system: System): void {
  let nameAt = system.place('libraryNames');
  for (const [key, library] of allLibraries) {
    const base = system.base(key);
    const kind = library.name.split('.')[1] as keyof typeof listOfKind;
    const prefix = kind === 'resource' ? 'cia' : key;
    const entries = library.functions.map((name, index) =>
      jumpTo(system.labels[`${prefix}_${name}`] ?? hostFunction(system, library, index)),
    );
    system.setBytes(base - entries.length * ENTRY_BYTES, Buffer.concat(entries.reverse()));
    system.setByte(base + Offset.ln_Type, NodeType[kind]);
    system.setWord(base + Offset.lib_NegSize, entries.length * ENTRY_BYTES);
    system.setWord(base + Offset.lib_PosSize, library.size);
    system.setWord(base + Offset.lib_Version, VERSION);
    system.setLongs(base, [Offset.ln_Name, nameAt], [Offset.lib_IdString, nameAt]);
    system.setText(nameAt, library.name);
    nameAt += library.name.length + 1;
    addTail(system, system.exec + listOfKind[kind], base);
  }
  system.setLong(system.place('dosResident') + Offset.rt_Init, system.labels.host_start_dos);
}

function fillExecBase(system: System, { sizes, free, supervisorStack }: PlacedProgram): void {
  const { exec, machine } = system;
  for (const list of execLists) newList(system, exec + Offset[list]);
  ramRanges(sizes).forEach((range, index) => {
    const header = system.place('memHeaders') + index * SizeOf.memHeader;
    addMemory(
      system,
      header,
      range,
      range.bank === 'chip',
      free.filter(({ bank }) => bank === range.bank),
    );
    if (range.bank !== 'fast')
      system.setLong(exec + (range.bank === 'chip' ? Offset.MaxLocMem : Offset.MaxExtMem), range.end);
  });
  system.setLongs(
    exec,
    [Offset.ChkBase, ~exec],
    [Offset.SysStkLower, supervisorStack.start],
    [Offset.SysStkUpper, supervisorStack.end],
    [Offset.ThisTask, system.process],
    [Offset.ex_EClockFrequency, machine.cyclesPerSecond / 10],
  );
  for (const count of [Offset.IDNestCnt, Offset.TDNestCnt]) system.setByte(exec + count, -1);
  for (const rate of [Offset.VBlankFrequency, Offset.PowerSupplyFrequency]) {
    system.setByte(exec + rate, Math.round(machine.framesPerSecond));
  }
  system.setLong(4, exec);
}

function addInterrupts(system: System): void {
  const { labels } = system;
  for (const vector of VECTORS) {
    system.setLong(4 * vector, labels[`level_${vector - LEVEL_0_VECTOR}`] ?? faultAddress(system, vector));
  }
  system.setLong(4 * PRIVILEGE_VIOLATION, labels.privilege_violation);

  for (const number of [
    InterruptBit.ports,
    InterruptBit.copper,
    InterruptBit.verticalBlank,
    InterruptBit.external,
  ]) {
    const servers = system.place('serverLists') + number * SizeOf.serverList;
    newList(system, servers);
    system.setWord(servers + Offset.sl_Request, 1 << number);
    system.setLongs(
      intVector(system, number),
      [Offset.iv_Data, servers],
      [Offset.iv_Code, labels.run_servers],
    );
  }
  const interrupt = (address: number, code: number, data: number) => {
    system.setLongs(address, [Offset.is_Code, code], [Offset.is_Data, data]);
    return address;
  };
  const graphics = system.base('graphics');
  addIntServer(
    system,
    InterruptBit.verticalBlank,
    interrupt(system.place('verticalBlankServer'), labels.vertical_blank_server, graphics),
  );
  // Many programs take GfxBase from here instead of opening the library.
  system.setLong(intVector(system, InterruptBit.blitter) + Offset.iv_Data, graphics);

  const [ciaa, ciab] = [system.base('ciaa'), system.base('ciab')];
  for (const [base, icr, number] of [
    [ciaa, 0xbfed01, InterruptBit.ports],
    [ciab, 0xbfdd00, InterruptBit.external],
  ]) {
    system.setLong(base + Offset.cia_Icr, icr);
    system.setWord(base + Offset.cia_Request, SETCLR | (1 << number));
    addIntServer(system, number, interrupt(base + Offset.cia_Server, labels.cia_server, base));
  }
  const keyboard = interrupt(system.place('keyboardHandler'), labels.keyboard_handler, 0);
  setVector(system, ciaa + Offset.cia_Vectors + KEYBOARD_BIT * SizeOf.intVector, keyboard);
  system.setByte(ciaa + Offset.cia_Enabled, 1 << KEYBOARD_BIT);
}

function addFont(system: System): void {
  const { font } = system.labels;
  const graphics = system.base('graphics');
  system.setLongs(graphics + Offset.gb_TextFonts, [Offset.lh_Head, font], [Offset.lh_TailPred, font]);
  system.setLong(graphics + Offset.gb_DefaultFont, font);
}

export function setUpSystem(system: System, program: PlacedProgram): void {
  system.clear(program.systemBlock, SYSTEM_BYTES);
  system.clear(program.systemChipBlock, SYSTEM_CHIP_BYTES);
  fillExecBase(system, program);
  addLibraries(system);
  addInterrupts(system);
  addFont(system);
  setUpChips(system, program.systemChipBlock);
  const coversVectors = program.segments.some(
    ({ address, bytes }) => bytes.length > 0 && address < 4 * (LEVEL_0_VECTOR + 7),
  );
  if (!coversVectors) system.setCustom(Register.INTENA, INTERRUPTS_ON);
}
