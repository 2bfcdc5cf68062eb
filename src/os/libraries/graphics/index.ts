/** graphics.library. The calls that wait or call the program back are in graphics.s. */
import { Offset, SizeOf } from '../../structures.ts';
import type { System } from '../../system.ts';
import { library, needless } from '../declare.ts';
import { addIntServer, initInterrupt, InterruptBit, intVector } from '../exec/interrupts.ts';
import { areas } from './areas.ts';
import { bitmaps } from './bitmaps.ts';
import { blits } from './blits.ts';
import { chunky } from './chunky.ts';
import { colours } from './colours.ts';
import { copperLists } from './copper-lists.ts';
import { drawing } from './drawing.ts';
import { fonts } from './fonts.ts';
import { collisions } from './gels/collisions.ts';
import { gelList } from './gels/list.ts';
import { showingGels } from './gels/showing.ts';
import { modes } from './modes.ts';
import { pens } from './pens.ts';
import { regions } from './regions.ts';
import { sprites } from './sprites.ts';
import { text } from './text.ts';
import { topaz } from './topaz.ts';
import { views } from './views.ts';
import { GfxBase, gfxBase } from './structures.ts';
import { lastLine } from './viewports.ts';

function setUp(system: System): void {
  const base = system.base('graphics');
  const server = initInterrupt(system, system.address('verticalBlankServer'), 'vertical_blank_server', base);
  addIntServer(system, InterruptBit.verticalBlank, server);
  // Many programs take GfxBase from here instead of opening the library.
  system.setLong(intVector(system, InterruptBit.blitter) + Offset.iv_Data, base);
  gfxBase(system).set({
    VBlank: Math.round(system.machine.framesPerSecond),
    system_bplcon0: 0x0200,
    MaxDisplayRow: lastLine(system) - 1,
    MinDisplayColumn: 0x71,
    MaxDisplayColumn: 0x1c7,
    MicrosPerLine: 64 << 8,
  });
}

/** The host draws in one go, and waits for the blitter first, so there is nothing to lock. */
const calls = {
  ...needless('OwnBlitter', 'DisownBlitter', 'LockLayerRom', 'UnlockLayerRom'),
  AttemptLockLayerRom: () => 1,
};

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
  { functions, size: GfxBase.size },
  { calls, places: { verticalBlankServer: SizeOf.interrupt }, setUp },
  areas,
  bitmaps,
  blits,
  chunky,
  colours,
  copperLists,
  drawing,
  fonts,
  gelList,
  showingGels,
  collisions,
  modes,
  pens,
  regions,
  sprites,
  text,
  topaz,
  views,
);
