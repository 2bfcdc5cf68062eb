/** layers.library. Every layer keeps what others hide of it, so none is ever damaged. graphics/surface.ts clips to them. */
import { signedWord } from '../../base/numbers.ts';
import { chain, structure } from '../fields.ts';
import { MemoryFlag } from '../structures.ts';
import type { LibraryCall, LibraryCalls, System } from '../system.ts';
import { library, needless } from './declare.ts';
import { allocMem, freeMem } from './exec/memory.ts';
import { allocBitMap, freeBitMap, rasterOf } from './graphics/bitmaps.ts';
import {
  around,
  between,
  EVERYWHERE,
  heightOf,
  holds,
  isEmpty,
  moved,
  readBox,
  widthOf,
  without,
  writeBox,
  type Box,
} from './graphics/boxes.ts';
import { fill, initRastPort } from './graphics/pens.ts';
import { shifted } from './graphics/plane.ts';
import { Layer, RastPort, Region } from './graphics/structures.ts';
import {
  afterBlit,
  boundsOf,
  capture,
  copySuperBitMap,
  layerSurface,
  paint,
  visibleParts,
  wholeRaster,
  type Surface,
} from './graphics/surface.ts';

const LayerInfo = structure(102, { long: { top_layer: 0 } });
export const LayerFlag = { simple: 1, smart: 2, superBitMap: 4, backdrop: 0x40 };
export const NO_BACKFILL = 1;
/** A layer is followed by its RastPort and by its list of damage, which stays empty. */
const LAYER_BYTES = Layer.size + RastPort.size + Region.size;

/** From the front to the back. */
const layersOf = (system: System, info: number) =>
  chain(system, Layer, LayerInfo(system, info).top_layer, 'back');
const isBackdrop = ({ Flags }: Layer) => (Flags & LayerFlag.backdrop) !== 0;
const screenOf = (system: System, layer: Layer) => rasterOf(system, RastPort(system, layer.rp).BitMap);

function link(system: System, info: number, layers: readonly Layer[]): void {
  const order = [...layers.filter((layer) => !isBackdrop(layer)), ...layers.filter(isBackdrop)];
  LayerInfo(system, info).top_layer = order.at(0)?.address ?? 0;
  order.forEach((layer, index) =>
    layer.set({ front: index > 0 ? order[index - 1].address : 0, back: order.at(index + 1)?.address ?? 0 }),
  );
}

/** A layer has a BitMap for its hidden parts only while it has such parts. With no memory for it, they are lost. */
function renewBacking(system: System, layer: Layer): void {
  const bounds = readBox(system, layer.bounds);
  const hidden = moved(around(without([bounds], visibleParts(system, layer))), -bounds.left, -bounds.top);
  freeBitMap(system, layer.Backing);
  const size = {
    width: widthOf(hidden),
    height: heightOf(hidden),
    depth: screenOf(system, layer).planes.length,
  };
  const Backing = isEmpty(hidden) || layer.SuperBitMap ? 0 : allocBitMap(system, size, 0);
  layer.set({ Backing, BackingX: hidden.left, BackingY: hidden.top });
}

function contentsOf(system: System, layer: Layer) {
  const surface = layerSurface(system, layer);
  const box = boundsOf(surface);
  return { layer, box, planes: capture(system, surface, box), x: layer.Scroll_X, y: layer.Scroll_Y };
}

/** Makes a change to the layers of a screen, and then puts each one's pixels where they now belong. */
function rearrange(system: System, info: number, screen: Surface, change: () => void): void {
  const boundsOfAll = () => layersOf(system, info).map(({ bounds }) => readBox(system, bounds));
  const before = layersOf(system, info).map((layer) => contentsOf(system, layer));
  const covered = boundsOfAll();
  change();
  for (const box of without(covered, boundsOfAll())) fill(system, screen, box, 0);
  for (const layer of layersOf(system, info)) {
    renewBacking(system, layer);
    const surface = layerSurface(system, layer);
    const old = before.find((contents) => contents.layer.address === layer.address);
    if (!old && layer.SuperBitMap) {
      copySuperBitMap(system, layer, 'show');
      continue;
    }
    // A plain layer's pixels stay where they are when it scrolls.
    const [dx, dy] = old && !layer.SuperBitMap ? [layer.Scroll_X - old.x, layer.Scroll_Y - old.y] : [0, 0];
    const kept = old ? [moved(old.box, dx, dy)] : [];
    if (old)
      paint(system, surface, {
        box: kept[0],
        ink: (plane) => shifted(old.planes[plane].bits, dx, dy),
        cycles: 0,
      });
    if (layer.BackFill > NO_BACKFILL)
      system.host.notice("the program's hook for a window's background is not called, so that stays blank");
    if (layer.BackFill !== NO_BACKFILL)
      for (const box of without([EVERYWHERE], kept)) fill(system, surface, box, 0);
  }
}

function changing(system: System, layer: Layer, change: () => void): 1 {
  const screen = screenOf(system, layer);
  rearrange(system, layer.LayerInfo, wholeRaster(screen, undefined, screen.box), change);
  return 1;
}

const othersThan = (system: System, layer: Layer) =>
  layersOf(system, layer.LayerInfo).filter(({ address }) => address !== layer.address);

function setBounds(system: System, layer: Layer, box: Box): void {
  writeBox(system, layer.bounds, box);
  layer.set({ Width: widthOf(box), Height: heightOf(box) });
}

interface NewLayer {
  readonly info: number;
  readonly bitmap: number;
  readonly box: Box;
  readonly flags: number;
  readonly superBitMap: number;
  readonly backFill: number;
  readonly isBehind?: boolean;
}

export function createLayer(
  system: System,
  { info, bitmap, box, flags, superBitMap, backFill, isBehind }: NewLayer,
): number {
  const layer = Layer(system, allocMem(system, LAYER_BYTES, MemoryFlag.clear));
  if (layer.address === 0) return 0;
  const port = initRastPort(system, layer.address + Layer.size);
  port.set({ Layer: layer.address, BitMap: bitmap });
  layer.set({
    rp: port.address,
    DamageList: port.address + RastPort.size,
    LayerInfo: info,
    Flags: flags,
    SuperBitMap: flags & LayerFlag.superBitMap && superBitMap,
    BackFill: backFill,
  });
  setBounds(system, layer, box);
  const others = layersOf(system, info);
  changing(system, layer, () => link(system, info, isBehind ? [...others, layer] : [layer, ...others]));
  return layer.address;
}

/** With no regard to other layers or to the screen. */
export function freeLayer(system: System, layer: Layer): void {
  freeBitMap(system, layer.Backing);
  freeMem(system, layer.address, LAYER_BYTES);
}

export function deleteLayer(system: System, layer: Layer): 1 {
  copySuperBitMap(system, layer, 'keep');
  changing(system, layer, () => link(system, layer.LayerInfo, othersThan(system, layer)));
  freeLayer(system, layer);
  return 1;
}

/** `place` may also be the layer that is to be just behind it. */
export function restack(system: System, layer: Layer, place: 'front' | 'back' | number): 1 {
  const others = othersThan(system, layer);
  const index =
    place === 'back'
      ? others.length
      : Math.max(
          0,
          others.findIndex(({ address }) => address === place),
        );
  return changing(system, layer, () => link(system, layer.LayerInfo, others.toSpliced(index, 0, layer)));
}

export function reshape(
  system: System,
  layer: Layer,
  dx: number,
  dy: number,
  dWidth: number,
  dHeight: number,
): 1 {
  const box = moved(readBox(system, layer.bounds), signedWord(dx), signedWord(dy));
  const sizedBox = {
    ...box,
    right: box.right + signedWord(dWidth),
    bottom: box.bottom + signedWord(dHeight),
  };
  return changing(system, layer, () => setBounds(system, layer, sizedBox));
}

export const layerAt = (system: System, info: number, x: number, y: number) =>
  layersOf(system, info).find(({ bounds }) => holds(readBox(system, bounds), x, y));

const creating =
  (isBehind: boolean, hasHook: boolean): LibraryCall =>
  (system, { a0: info, a1: bitmap, d0, d1, d2, d3, d4: flags, a2: superBitMap, a3 }) =>
    createLayer(system, {
      info,
      bitmap,
      box: between(d0, d1, d2, d3),
      flags,
      superBitMap,
      isBehind,
      backFill: hasHook ? a3 : 0,
    });

const exchanging =
  (field: 'ClipRegion' | 'BackFill'): LibraryCall =>
  (system, { a0, a1 }) => {
    const layer = Layer(system, a0);
    const old = layer[field];
    layer[field] = a1;
    return old;
  };

const calls: LibraryCalls = {
  InitLayers: (system, { a0 }) => system.clear(a0, LayerInfo.size),
  NewLayerInfo: (system) => allocMem(system, LayerInfo.size, MemoryFlag.clear),
  DisposeLayerInfo: (system, { a0 }) => freeMem(system, a0, LayerInfo.size),
  WhichLayer: (system, { a0, d0, d1 }) => layerAt(system, a0, signedWord(d0), signedWord(d1))?.address ?? 0,
  InstallClipRegion: exchanging('ClipRegion'),
  InstallLayerHook: exchanging('BackFill'),
  FattenLayerInfo: () => 1,
  BeginUpdate: () => 1,
  // The host draws in one go, so there is nothing to lock.
  ...needless('LockLayer', 'UnlockLayer', 'LockLayers', 'UnlockLayers', 'LockLayerInfo', 'UnlockLayerInfo'),
  ...needless('ThinLayerInfo', 'EndUpdate', 'SortLayerCR'),
  ...afterBlit({
    CreateUpfrontLayer: creating(false, false),
    CreateBehindLayer: creating(true, false),
    CreateUpfrontHookLayer: creating(false, true),
    CreateBehindHookLayer: creating(true, true),
    DeleteLayer: (system, { a1 }) => deleteLayer(system, Layer(system, a1)),
    UpfrontLayer: (system, { a1 }) => restack(system, Layer(system, a1), 'front'),
    BehindLayer: (system, { a1 }) => restack(system, Layer(system, a1), 'back'),
    MoveLayerInFrontOf: (system, { a0, a1 }) => restack(system, Layer(system, a0), a1),
    MoveLayer: (system, { a1, d0, d1 }) => reshape(system, Layer(system, a1), d0, d1, 0, 0),
    SizeLayer: (system, { a1, d0, d1 }) => reshape(system, Layer(system, a1), 0, 0, d0, d1),
    MoveSizeLayer: (system, { a0, d0, d1, d2, d3 }) => reshape(system, Layer(system, a0), d0, d1, d2, d3),
    ScrollLayer(system, { a1, d0, d1 }) {
      const layer = Layer(system, a1);
      changing(system, layer, () =>
        layer.set({ Scroll_X: layer.Scroll_X + d0, Scroll_Y: layer.Scroll_Y + d1 }),
      );
    },
  }),
};

const functions = `
  InitLayers CreateUpfrontLayer CreateBehindLayer UpfrontLayer BehindLayer MoveLayer SizeLayer ScrollLayer BeginUpdate
  EndUpdate DeleteLayer LockLayer UnlockLayer LockLayers UnlockLayers LockLayerInfo SwapBitsRastPortClipRect WhichLayer
  UnlockLayerInfo NewLayerInfo DisposeLayerInfo FattenLayerInfo ThinLayerInfo MoveLayerInFrontOf InstallClipRegion
  MoveSizeLayer CreateUpfrontHookLayer CreateBehindHookLayer InstallLayerHook InstallLayerInfoHook SortLayerCR
  DoHookClipRects`;

export const layers = library('layers', { functions }, { calls });
