/** BitMaps and rasters. */
import { CallError } from '../../call-error.ts';
import { MemoryFlag } from '../../structures.ts';
import type { Part, Registers, System } from '../../system.ts';
import { allocMem, freeMem } from '../exec/memory.ts';
import type { Box } from './boxes.ts';
import { BitMap } from './structures.ts';

export const MAX_DEPTH = 8;
export const BitMapFlag = { clear: 1, displayable: 2, interleaved: 4, standard: 8 };
const Attribute = { height: 0, depth: 4, width: 8, flags: 12 };
/** In `pad`, as in Kickstart: AllocBitMap has made it interleaved. */
const INTERLEAVED = 0x805c;

/** A BitMap, read once. */
export interface Raster {
  readonly rowBytes: number;
  readonly box: Box;
  readonly planes: readonly number[];
}

/** A bitmap's rows are whole words. */
export const rowBytesOf = (width: number) => Math.ceil((width & 0xffff) / 16) * 2;

export function rasterOf(system: System, address: number): Raster {
  const { BytesPerRow, Rows, Depth, Planes, pad } = BitMap(system, address);
  if (address === 0) throw new CallError('was given no BitMap');
  if (Depth > MAX_DEPTH) throw new CallError(`was given a BitMap of ${Depth} planes`);
  const width = (8 * BytesPerRow) / (pad === INTERLEAVED ? Depth || 1 : 1);
  return {
    rowBytes: BytesPerRow & ~1,
    box: { left: 0, top: 0, right: Math.floor(width), bottom: Rows },
    planes: Array.from({ length: Depth }, (_, number) => system.long(Planes + 4 * number)),
  };
}

export function initBitMap(system: System, address: number, depth: number, width: number, height: number) {
  const bitmap = BitMap(system, address);
  system.clear(address, bitmap.Planes - address);
  bitmap.set({ BytesPerRow: rowBytesOf(width), Rows: height, Depth: depth });
}

export function freePlanes(system: System, address: number): void {
  const { BytesPerRow, Rows, Depth, Planes, pad } = BitMap(system, address);
  for (let number = 0; number < (pad === INTERLEAVED ? 1 : Depth); number++) {
    freeMem(system, system.long(Planes + 4 * number), BytesPerRow * Rows);
  }
  system.clear(Planes, 4 * Math.min(Depth, MAX_DEPTH));
}

/** Gives cleared planes to a BitMap that has none. Says whether there was room. */
export function allocPlanes(system: System, address: number, isInterleaved: boolean, kind: number): boolean {
  const bitmap = BitMap(system, address);
  const { BytesPerRow, Rows, Depth, Planes } = bitmap;
  const allocate = (planes: number) => allocMem(system, planes * BytesPerRow * Rows, kind | MemoryFlag.clear);
  const block = isInterleaved && Depth > 1 ? allocate(Depth) : 0;
  if (block) bitmap.set({ BytesPerRow: BytesPerRow * Depth, pad: INTERLEAVED });
  for (let number = 0; number < Depth; number++) {
    const plane = block ? block + number * BytesPerRow : allocate(1);
    system.setLong(Planes + 4 * number, plane);
    if (plane !== 0) continue;
    freePlanes(system, address);
    return false;
  }
  return true;
}

interface Wish {
  readonly width: number;
  readonly height: number;
  readonly depth: number;
  readonly isInterleaved?: boolean;
}

export function allocBitMap(system: System, wish: Wish, kind: number = MemoryFlag.chip): number {
  if (wish.depth > MAX_DEPTH) return system.refuse(`a BitMap of ${wish.depth} planes`);
  const address = allocMem(system, BitMap.size, MemoryFlag.clear);
  if (address === 0) return 0;
  initBitMap(system, address, wish.depth, wish.width, wish.height);
  if (allocPlanes(system, address, wish.isInterleaved ?? false, kind)) return address;
  freeMem(system, address, BitMap.size);
  return 0;
}

export function freeBitMap(system: System, address: number): void {
  if (address === 0) return;
  freePlanes(system, address);
  freeMem(system, address, BitMap.size);
}

export const isInterleaved = (system: System, address: number) => BitMap(system, address).pad === INTERLEAVED;

const rasterBytes = ({ d0, d1 }: Registers) => rowBytesOf(d0) * (d1 & 0xffff);

export const bitmaps: Part = {
  calls: {
    InitBitMap: (system, { a0, d0, d1, d2 }) => initBitMap(system, a0, d0, d1, d2),
    AllocRaster: (system, registers) => allocMem(system, rasterBytes(registers), MemoryFlag.chip),
    FreeRaster: (system, registers) => freeMem(system, registers.a0, rasterBytes(registers)),
    AllocBitMap: (system, { d0: width, d1: height, d2, d3: flags, a0: friend }) =>
      allocBitMap(system, {
        width,
        height,
        depth: d2 & 0xff,
        isInterleaved:
          (flags & BitMapFlag.interleaved) !== 0 || (friend !== 0 && isInterleaved(system, friend)),
      }),
    FreeBitMap: (system, { a0 }) => freeBitMap(system, a0),
    GetBitMapAttr(system, { a0, d1 }) {
      const { box, planes } = rasterOf(system, a0);
      const layout = isInterleaved(system, a0) ? BitMapFlag.interleaved : 0;
      const values: Partial<Record<number, number>> = {
        [Attribute.height]: box.bottom,
        [Attribute.depth]: planes.length,
        [Attribute.width]: box.right,
        [Attribute.flags]: BitMapFlag.standard | BitMapFlag.displayable | layout,
      };
      return values[d1] ?? 0;
    },
  },
};
