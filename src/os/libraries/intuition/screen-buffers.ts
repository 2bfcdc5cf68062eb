/** Double buffering: the bitmaps that a screen shows in turn. */
import type { LibraryCall, Part, System } from '../../system.ts';
import { allocMem, freeMem } from '../exec/memory.ts';
import { allocBitMap, freeBitMap, isInterleaved, rasterOf } from '../graphics/bitmaps.ts';
import { blit, COPY } from '../graphics/blits.ts';
import { RastPort } from '../graphics/structures.ts';
import { wholeRaster } from '../graphics/surface.ts';
import { allocBufferInfo, changeBitMap, freeBufferInfo } from '../graphics/views.ts';
import { viewPortOf } from './display.ts';
import { Screen, ScreenBuffer } from './structures.ts';

const Buffering = { screensOwn: 1, copy: 2 };

const allocBuffer: LibraryCall = (system, { a0, a1: given, d0: flags }) => {
  const screen = Screen(system, a0);
  const shown = RastPort(system, screen.RastPort).BitMap;
  const raster = rasterOf(system, shown);
  const isNew = given === 0 && !(flags & Buffering.screensOwn);
  const wish = {
    width: screen.Width,
    height: screen.Height,
    depth: raster.planes.length,
    isInterleaved: isInterleaved(system, shown),
  };
  const bitmap = isNew ? allocBitMap(system, wish) : given || shown;
  const buffer = bitmap && allocMem(system, ScreenBuffer.size, 0);
  if (buffer === 0) return 0;
  ScreenBuffer(system, buffer).set({
    BitMap: bitmap,
    DBufInfo: allocBufferInfo(system),
    OwnBitMap: isNew ? bitmap : 0,
  });
  if (flags & Buffering.copy) {
    blit(system, wholeRaster(raster), wholeRaster(rasterOf(system, bitmap)), {
      box: raster.box,
      dx: 0,
      dy: 0,
      minterm: COPY,
    });
  }
  return buffer;
};

const freeBuffer: LibraryCall = (system, { a0, a1 }) => {
  if (a1 === 0) return;
  const screen = Screen(system, a0);
  const { DBufInfo, OwnBitMap } = ScreenBuffer(system, a1);
  if (OwnBitMap === RastPort(system, screen.RastPort).BitMap) showBitMap(system, screen, screen.BitMap, 0);
  freeBufferInfo(system, DBufInfo);
  freeBitMap(system, OwnBitMap);
  freeMem(system, a1, ScreenBuffer.size);
};

function showBitMap(system: System, screen: Screen, bitmap: number, buffering: number): 1 {
  RastPort(system, screen.RastPort).BitMap = bitmap;
  changeBitMap(system, viewPortOf(system, screen), bitmap, buffering);
  return 1;
}

export const screenBuffers: Part = {
  calls: {
    AllocScreenBuffer: allocBuffer,
    FreeScreenBuffer: freeBuffer,
    ChangeScreenBuffer(system, { a0, a1 }) {
      const buffer = ScreenBuffer(system, a1);
      return showBitMap(system, Screen(system, a0), buffer.BitMap, buffer.DBufInfo);
    },
  },
};
