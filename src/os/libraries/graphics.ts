/** graphics.library, as far as the host serves it. The calls that wait are in ../rom/graphics.s. */
import { allocMem, freeMem } from './memory.ts';
import { rastPortCalls, rowBytesOf } from './rastport.ts';
import { Offset, MemoryFlag } from '../structures.ts';
import { needless, type LibraryCalls, type Registers } from '../system.ts';

const rasterBytes = ({ d0, d1 }: Registers) => rowBytesOf(d0) * (d1 & 0xffff);

export const graphicsCalls: LibraryCalls = {
  ...rastPortCalls,
  ...needless('OwnBlitter', 'DisownBlitter'),
  // Start-up code blacks out the Workbench's viewport and resets its sprites. No viewport is on show here.
  ...needless('LoadRGB4', 'SetRGB4'),
  GetRGB4: () => 0,
  VideoControl: () => 0,
  VBeamPos: ({ machine }) => machine.beam.vpos,
  AllocRaster: (system, registers) => allocMem(system, rasterBytes(registers), MemoryFlag.chip),
  FreeRaster: (system, registers) => freeMem(system, registers.a0, rasterBytes(registers)),
  LoadView(system, { a1: view }) {
    const lists = system.long((view || system.place('view')) + Offset.v_LOFCprList);
    const list = system.long(lists + Offset.crl_start);
    system.setLongs(
      system.base('graphics'),
      [Offset.gb_ActiView, view],
      [Offset.gb_LOFlist, list],
      [Offset.gb_SHFlist, list],
    );
  },
};
