/** graphics.library, as far as the host serves it. The calls that wait are in graphics.s. */
import { Offset, MemoryFlag, SizeOf } from '../../structures.ts';
import type { LibraryCalls, Registers, System } from '../../system.ts';
import { library, needless } from '../declare.ts';
import { addIntServer, initInterrupt, InterruptBit, intVector } from '../exec/interrupts.ts';
import { allocMem, freeMem } from '../exec/memory.ts';
import { font } from './font.ts';
import { rastPorts, rowBytesOf } from './rastport.ts';

const rasterBytes = ({ d0, d1 }: Registers) => rowBytesOf(d0) * (d1 & 0xffff);

const calls: LibraryCalls = {
  ...needless('OwnBlitter', 'DisownBlitter'),
  // Start-up code blacks out the Workbench's viewport and resets its sprites. No viewport is on show here.
  ...needless('LoadRGB4', 'SetRGB4'),
  GetRGB4: () => 0,
  VideoControl: () => 0,
  VBeamPos: ({ machine }) => machine.beam.vpos,
  AllocRaster: (system, registers) => allocMem(system, rasterBytes(registers), MemoryFlag.chip),
  FreeRaster: (system, registers) => freeMem(system, registers.a0, rasterBytes(registers)),
  LoadView(system, { a1: view }) {
    const lists = system.long((view || system.address('view')) + Offset.v_LOFCprList);
    const list = system.long(lists + Offset.crl_start);
    system.setLongs(
      system.base('graphics'),
      [Offset.gb_ActiView, view],
      [Offset.gb_LOFlist, list],
      [Offset.gb_SHFlist, list],
    );
  },
};

function setUp(system: System): void {
  const base = system.base('graphics');
  const server = initInterrupt(system, system.address('verticalBlankServer'), 'vertical_blank_server', base);
  addIntServer(system, InterruptBit.verticalBlank, server);
  // Many programs take GfxBase from here instead of opening the library.
  system.setLong(intVector(system, InterruptBit.blitter) + Offset.iv_Data, base);
}

const places = { verticalBlankServer: SizeOf.interrupt, view: SizeOf.view, viewCopperList: SizeOf.cprlist };

const functions = `
  BltBitMap BltTemplate ClearEOL ClearScreen TextLength Text SetFont OpenFont CloseFont AskSoftStyle SetSoftStyle
  AddBob AddVSprite DoCollision DrawGList InitGels InitMasks RemIBob RemVSprite SetCollision SortGList AddAnimOb
  Animate GetGBuffers InitGMasks DrawEllipse AreaEllipse LoadRGB4 InitRastPort InitVPort MrgCop MakeVPort LoadView
  WaitBlit SetRast Move Draw AreaMove AreaDraw AreaEnd WaitTOF QBlit InitArea SetRGB4 QBSBlit BltClear RectFill
  BltPattern ReadPixel WritePixel Flood PolyDraw SetAPen SetBPen SetDrMd InitView CBump CMove CWait VBeamPos
  InitBitMap ScrollRaster WaitBOVP GetSprite FreeSprite ChangeSprite MoveSprite LockLayerRom UnlockLayerRom
  SyncSBitMap CopySBitMap OwnBlitter DisownBlitter InitTmpRas AskFont AddFont RemFont AllocRaster FreeRaster
  AndRectRegion OrRectRegion NewRegion ClearRectRegion ClearRegion DisposeRegion FreeVPortCopLists FreeCopList
  ClipBlit XorRectRegion FreeCprList GetColorMap FreeColorMap GetRGB4 ScrollVPort UCopperListInit FreeGBuffers
  BltBitMapRastPort OrRegionRegion XorRegionRegion AndRegionRegion SetRGB4CM BltMaskBitMapRastPort - -
  AttemptLockLayerRom GfxNew GfxFree GfxAssociate BitMapScale ScalerDiv TextExtent TextFit GfxLookUp VideoControl
  OpenMonitor CloseMonitor FindDisplayInfo NextDisplayInfo - - - GetDisplayInfoData FontExtent ReadPixelLine8
  WritePixelLine8 ReadPixelArray8 WritePixelArray8 GetVPModeID ModeNotAvailable - EraseRect ExtendFont StripFont
  CalcIVG AttachPalExtra ObtainBestPenA - SetRGB32 GetAPen GetBPen GetDrMd GetOutlinePen LoadRGB32 SetChipRev
  SetABPenDrMd GetRGB32 - - AllocBitMap FreeBitMap GetExtSpriteA CoerceMode ChangeVPBitMap ReleasePen ObtainPen
  GetBitMapAttr AllocDBufInfo FreeDBufInfo SetOutlinePen SetWriteMask SetMaxPen SetRGB32CM ScrollRasterBF
  FindColor - AllocSpriteDataA ChangeExtSpriteA FreeSpriteData SetRPAttrsA GetRPAttrsA BestModeIDA
  WriteChunkyPixels`;

export const graphics = library(
  'graphics',
  { functions, size: 544 },
  { calls, places, setUp },
  rastPorts,
  font,
);
