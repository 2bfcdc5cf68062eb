/** Screens, their order and their buffers. */
import { signedWord } from '../../../base/numbers.ts';
import { unsupported } from '../../call-error.ts';
import { MemoryFlag, Offset } from '../../structures.ts';
import type { LibraryCall, Part, System } from '../../system.ts';
import { needless, since } from '../declare.ts';
import { allocMem, freeMem } from '../exec/memory.ts';
import {
  allocBitMap,
  allocPlanes,
  freeBitMap,
  freePlanes,
  initBitMap,
  isInterleaved,
  rasterOf,
} from '../graphics/bitmaps.ts';
import { blit, COPY } from '../graphics/blits.ts';
import { heightOf, readBox, sized, widthOf, writeBox, type Box } from '../graphics/boxes.ts';
import { fromNibbles, initColourMap, loadColourRecords, setColours } from '../graphics/colours.ts';
import { freeViewPortLists } from '../graphics/copper-lists.ts';
import { findFont, fontOf, setFont } from '../graphics/fonts.ts';
import { isMode, KEY_BITS, Overscan, overscanOf, refuseMode, ticksOf } from '../graphics/modes.ts';
import { initRastPort } from '../graphics/pens.ts';
import {
  BitMap,
  ColorMap,
  Extra,
  gfxBase,
  Layer,
  Mode,
  RasInfo,
  RastPort,
  TextAttr,
} from '../graphics/structures.ts';
import { wholeRaster } from '../graphics/surface.ts';
import { tagValues } from '../utility/tags.ts';
import { COLOUR_REGISTERS, makeViewPort } from '../graphics/viewports.ts';
import {
  allocBufferInfo,
  changeBitMap,
  freeBufferInfo,
  initViewPort,
  STANDARD_CORNER,
} from '../graphics/views.ts';
import { createLayer, freeLayer, LayerFlag, restack } from '../layers.ts';
import { hasPlanes, rethinkDisplay, viewOf, viewPortOf } from './display.ts';
import { drawBar } from './frames.ts';
import {
  allScreens,
  DrawInfo,
  intuitionBase,
  NewScreen,
  PRIVATE,
  PubScreenNode,
  Screen,
  ScreenBuffer,
  ScreenFlag,
  withFlag,
} from './structures.ts';

const FIRST_TAG = 0x80000020;
/** Counted from FIRST_TAG. */
// prettier-ignore
const Tag = {
  left: 1, top: 2, width: 3, height: 4, depth: 5, detailPen: 6, blockPen: 7, title: 8, colours: 9, errorCode: 0xa,
  font: 0xb, type: 0xd, bitmap: 0xe, publicName: 0xf, mode: 0x12, clip: 0x13, overscan: 0x14, showTitle: 0x16,
  behind: 0x17, quiet: 0x18, pens: 0x1a, interleaved: 0x22, colours32: 0x23, likeWorkbench: 0x27,
};
const OpenError = { noMemory: 3, noChipMemory: 4, unknownMode: 6, tooDeep: 7 };
const STANDARD_SIZE = -1;
const END_OF_LIST = 0xffff;
/** For details, blocks, text, shine, shadow, fills, text on those, the background, highlights, and three for the bar. */
const PENS = [0, 1, 1, 2, 1, 3, 1, 0, 2, 1, 2, 1];
const FIRST_FOUR_PENS = 0b1111;
const HANDLER_PRIORITY = 50;
/** Of the part that programs know. */
const SCREEN_BYTES = 346;
const Positioning = { absolute: 1, makeVisible: 2 };
const Buffering = { screensOwn: 1, copy: 2 };

/** What a NewScreen and the tags ask for. */
function wishesOf(system: System, address: number, tagList: number) {
  const given = address ? NewScreen(system, address) : undefined;
  const extension = given && given.Type & ScreenFlag.extended ? given.Extension : 0;
  const tags = new Map([...tagValues(system, extension), ...tagValues(system, tagList)]);
  const tag = (name: keyof typeof Tag) => tags.get(FIRST_TAG + Tag[name]);
  const size = (name: keyof typeof Tag, old: number | undefined, usual: number) => {
    const value = signedWord(tag(name) ?? old ?? STANDARD_SIZE);
    return value <= 0 ? usual : value;
  };
  const mode = tag('mode') ?? (given ? given.ViewModes & KEY_BITS : tag('likeWorkbench') ? Mode.hires : 0);
  const clipAt = tag('clip');
  const standard = clipAt
    ? readBox(system, clipAt)
    : overscanOf(system, mode, tag('overscan') ?? Overscan.text);
  const width = size('width', given?.Width, widthOf(standard));
  const height = size('height', given?.Height, heightOf(standard));
  const left = signedWord(tag('left') ?? given?.LeftEdge ?? standard.left);
  const top = signedWord(tag('top') ?? given?.TopEdge ?? standard.top);
  // A screen that is a little larger than the standard is meant as overscan, and a much larger one to be scrolled.
  const widest = overscanOf(system, mode, Overscan.max);
  const isClipped = clipAt !== undefined || tag('overscan') !== undefined;
  const clip: Box = {
    ...(isClipped || width > widthOf(widest) ? standard : widest),
    ...(isClipped || height > heightOf(widest)
      ? { top: standard.top, bottom: standard.bottom }
      : { top: widest.top, bottom: widest.bottom }),
  };
  const type = tag('type') ?? given?.Type ?? ScreenFlag.custom;
  const bitmap = tag('bitmap') ?? (type & ScreenFlag.customBitMap ? given?.CustomBitMap : 0) ?? 0;
  let flags = withFlag(type, ScreenFlag.customBitMap, bitmap);
  flags = withFlag(flags, ScreenFlag.showTitle, tag('showTitle') ?? true);
  flags = withFlag(flags, ScreenFlag.hires, mode & Mode.hires);
  for (const name of ['behind', 'quiet'] as const)
    flags = withFlag(flags, ScreenFlag[name], tag(name) ?? flags & ScreenFlag[name]);
  const depth =
    tag('depth') ?? given?.Depth ?? (bitmap ? BitMap(system, bitmap).Depth : tag('likeWorkbench') ? 2 : 1);
  return { given, tag, mode, clip, left, top, width, height, depth, bitmap, flags };
}

type Wishes = ReturnType<typeof wishesOf>;

function setUpLook(system: System, screen: Screen, { given, tag, mode, depth }: Wishes): void {
  const port = RastPort(system, screen.RastPort);
  const attributes = tag('font') ?? given?.Font;
  if (attributes) setFont(system, port, findFont(system, attributes)?.address ?? 0);
  const font = fontOf(system, port);
  TextAttr(system, screen.TextAttr).set({
    Name: font.Name,
    YSize: font.YSize,
    Style: font.Style,
    Flags: font.Flags,
  });
  const title = tag('title') ?? given?.DefaultTitle ?? 0;
  screen.set({ Title: title, DefaultTitle: title, Font: screen.TextAttr, PubName: tag('publicName') ?? 0 });
  PubScreenNode(system, screen.PubNode).Flags = screen.PubName && PRIVATE;
  screen.set({
    DetailPen: tag('detailPen') ?? given?.DetailPen ?? 0,
    BlockPen: tag('blockPen') ?? given?.BlockPen ?? 1,
  });
  screen.set({
    BarHeight: font.YSize + 2,
    BarVBorder: 1,
    BarHBorder: 5,
    WBorTop: 2,
    WBorLeft: 4,
    WBorRight: 4,
    WBorBottom: 2,
  });

  const { x, y } = ticksOf(system, mode);
  DrawInfo(system, screen.DrawInfo).set({
    Version: 2,
    NumPens: PENS.length,
    Pens: screen.Pens,
    Font: font.address,
    Depth: depth,
    ResolutionX: x,
    ResolutionY: y,
  });
  let own = tag('pens') ?? 0;
  PENS.forEach((usual, index) => {
    if (own && system.word(own + 2 * index) === END_OF_LIST) own = 0;
    system.setWord(screen.Pens + 2 * index, own ? system.word(own + 2 * index) : usual);
  });
}

function setUpColours(system: System, screen: Screen, { tag }: Wishes): void {
  initColourMap(system, screen.ColorMap, COLOUR_REGISTERS);
  ColorMap(system, screen.ColorMap).set({
    vp: screen.ViewPort,
    vpe: screen.ViewPortExtra,
    PensInUse: FIRST_FOUR_PENS,
  });
  for (let at = tag('colours') ?? 0; at && system.word(at) !== END_OF_LIST; at += 8) {
    const colour = fromNibbles(system.word(at + 2), system.word(at + 4), system.word(at + 6));
    setColours(system, screen.ViewPort, system.word(at), [colour]);
  }
  loadColourRecords(system, screen.ViewPort, tag('colours32') ?? 0);
}

/** All but its planes. */
function initScreen(system: System, screen: Screen, wishes: Wishes): void {
  const { given, tag, mode, clip, left, top, width, height, depth, bitmap, flags } = wishes;
  screen.set({ LeftEdge: left, TopEdge: top, Width: width, Height: height, Flags: flags });
  if (bitmap) system.setBytes(screen.BitMap, system.bytes(bitmap, BitMap.size));
  else initBitMap(system, screen.BitMap, depth, width, height);
  const shown = tag('bitmap') || screen.BitMap;
  initRastPort(system, screen.RastPort).BitMap = shown;
  RasInfo(system, screen.RasInfo).BitMap = shown;
  initViewPort(system, screen.ViewPort);
  viewPortOf(system, screen).set({
    ColorMap: screen.ColorMap,
    RasInfo: screen.RasInfo,
    DxOffset: left,
    DyOffset: top,
    DWidth: width,
    DHeight: height,
    Modes: (mode & KEY_BITS) | ((given?.ViewModes ?? 0) & ~KEY_BITS) | Mode.sprites,
  });
  const extra = Extra(system, screen.ViewPortExtra);
  extra.Owner = screen.ViewPort;
  writeBox(system, extra.DisplayClip, clip);
  setUpLook(system, screen, wishes);
  setUpColours(system, screen, wishes);
}

function link(system: System, screens: readonly Screen[]): void {
  intuitionBase(system).FirstScreen = screens.at(0)?.address ?? 0;
  screens.forEach((screen, index) => screen.set({ NextScreen: screens.at(index + 1)?.address ?? 0 }));
  rethinkDisplay(system);
}

const othersThan = (system: System, screen: Screen) =>
  allScreens(system).filter(({ address }) => address !== screen.address);

function arrange(system: System, screen: Screen, isBehind: boolean): void {
  if (screen.address === 0) return;
  const others = othersThan(system, screen);
  link(system, isBehind ? [...others, screen] : [screen, ...others]);
}

/** The bar is in front of backdrop windows, or else behind them. */
function showTitle(system: System, screen: Screen, isShown: boolean): void {
  screen.Flags = withFlag(screen.Flags, ScreenFlag.showTitle, isShown);
  if (screen.BarLayer === 0) return;
  const bar = Layer(system, screen.BarLayer);
  bar.Flags = withFlag(bar.Flags, LayerFlag.backdrop, !isShown);
  restack(system, bar, 'back');
}

function addBar(system: System, screen: Screen): void {
  if (screen.Flags & ScreenFlag.quiet) return;
  screen.BarLayer = createLayer(system, {
    info: screen.LayerInfo,
    bitmap: RastPort(system, screen.RastPort).BitMap,
    box: sized(0, 0, screen.Width, screen.BarHeight + 1),
    flags: withFlag(LayerFlag.smart, LayerFlag.backdrop, !(screen.Flags & ScreenFlag.showTitle)),
    superBitMap: 0,
    backFill: 0,
  });
  drawBar(system, screen);
}

function openScreen(system: System, newScreen: number, tagList: number): number {
  const wishes = wishesOf(system, newScreen, tagList);
  const { tag, mode, depth, bitmap, flags } = wishes;
  const fail = (code: number) => {
    const place = tag('errorCode');
    if (place) system.setLong(place, code);
    return 0;
  };
  if (tag('mode') !== undefined && !isMode(mode))
    return refuseMode(system, mode) || fail(OpenError.unknownMode);
  if (depth > (mode & Mode.hires ? 4 : 6))
    return system.refuse(`a screen of ${depth} planes, which needs AGA`) || fail(OpenError.tooDeep);
  const screen = Screen(system, allocMem(system, Screen.size, MemoryFlag.clear));
  if (screen.address === 0) return fail(OpenError.noMemory);
  initScreen(system, screen, wishes);
  if (!bitmap && !allocPlanes(system, screen.BitMap, Boolean(tag('interleaved')), MemoryFlag.chip)) {
    freeMem(system, screen.address, Screen.size);
    return fail(OpenError.noChipMemory);
  }
  addBar(system, screen);
  makeViewPort(system, viewOf(system), viewPortOf(system, screen));
  if (!(flags & ScreenFlag.behind)) intuitionBase(system).ActiveScreen = screen.address;
  arrange(system, screen, (flags & ScreenFlag.behind) !== 0);
  return screen.address;
}

export const defaultScreen = (system: System) => Screen(system, system.address('publicScreen'));

/** Says whether there was memory for it. */
export function showDefaultScreen(system: System): boolean {
  const screen = defaultScreen(system);
  if (!hasPlanes(system, screen)) {
    if (!allocPlanes(system, screen.BitMap, false, MemoryFlag.chip)) return false;
    addBar(system, screen);
    rethinkDisplay(system);
  }
  return true;
}

/** The default screen only gives up its memory. */
export function closeScreen(system: System, screen: Screen): number {
  if (screen.address === 0 || screen.FirstWindow) return 0;
  const isDefault = screen.address === defaultScreen(system).address;
  if (screen.BarLayer) freeLayer(system, Layer(system, screen.BarLayer));
  screen.BarLayer = 0;
  system.setLong(screen.LayerInfo, 0);
  if (!(screen.Flags & ScreenFlag.customBitMap)) freePlanes(system, screen.BitMap);
  link(system, isDefault ? allScreens(system) : othersThan(system, screen));
  freeViewPortLists(system, viewPortOf(system, screen));
  const base = intuitionBase(system);
  if (base.ActiveScreen === screen.address) base.ActiveScreen = base.FirstScreen;
  if (!isDefault) freeMem(system, screen.address, Screen.size);
  return 1;
}

function moveScreen(system: System, screen: Screen, dx: number, dy: number): void {
  const left = screen.LeftEdge + dx;
  const top = screen.TopEdge + dy;
  screen.set({ LeftEdge: left, TopEdge: top });
  viewPortOf(system, screen).set({ DxOffset: left, DyOffset: top });
  rethinkDisplay(system);
}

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

function setUp(system: System): void {
  const screen = defaultScreen(system);
  const size = overscanOf(system, Mode.hires, Overscan.text);
  const flags = ScreenFlag.workbench | ScreenFlag.showTitle | ScreenFlag.hires;
  initScreen(system, screen, {
    ...wishesOf(system, 0, 0),
    mode: Mode.hires,
    clip: size,
    width: size.right,
    depth: 2,
    flags,
  });
  intuitionBase(system).set({ FirstScreen: screen.address, ActiveScreen: screen.address });
  const view = viewOf(system);
  view.set({ ...STANDARD_CORNER, ViewPort: screen.ViewPort, LOFCprList: system.address('viewCopperList') });
  gfxBase(system).ActiView = view.address;
  system.setByte(system.address('intuitionHandler') + Offset.ln_Pri, HANDLER_PRIORITY);
}

const none = () => 0;
const arranging =
  (isBehind: boolean): LibraryCall =>
  (system) => {
    arrange(system, defaultScreen(system), isBehind);
    return 1;
  };

export const screens: Part = {
  places: { publicScreen: Screen.size },
  setUp,
  calls: {
    OpenScreen: (system, { a0 }) => openScreen(system, a0, 0),
    OpenScreenTagList: (system, { a0, a1 }) => openScreen(system, a0, a1),
    CloseScreen: (system, { a0 }) => closeScreen(system, Screen(system, a0)),
    ScreenToFront: (system, { a0 }) => arrange(system, Screen(system, a0), false),
    ScreenToBack: (system, { a0 }) => arrange(system, Screen(system, a0), true),
    ScreenDepth: (system, { a0, d0 }) => arrange(system, Screen(system, a0), (d0 & 1) === 1),
    MoveScreen: (system, { a0, d0, d1 }) =>
      moveScreen(system, Screen(system, a0), signedWord(d0), signedWord(d1)),
    ScreenPosition(system, { a0, d0: flags, d1, d2 }) {
      const screen = Screen(system, a0);
      if (flags & Positioning.makeVisible) throw unsupported('to make a part visible ');
      const origin = flags & Positioning.absolute ? screen : { LeftEdge: 0, TopEdge: 0 };
      moveScreen(system, screen, signedWord(d1) - origin.LeftEdge, signedWord(d2) - origin.TopEdge);
    },
    ShowTitle: (system, { a0, d0 }) => showTitle(system, Screen(system, a0), (d0 & 0xffff) !== 0),
    MakeScreen: since(
      2,
      (system, { a0 }) => {
        const screen = Screen(system, a0);
        return Number(
          a0 !== 0 &&
            hasPlanes(system, screen) &&
            !makeViewPort(system, viewOf(system), viewPortOf(system, screen)),
        );
      },
      none,
    ),
    RethinkDisplay: since(2, rethinkDisplay, none),
    RemakeDisplay: since(2, rethinkDisplay, none),
    ViewAddress: since(
      2,
      (system) => viewOf(system).address,
      (system) => system.address('view'),
    ),
    QueryOverscan(system, { a0: mode, a1, d0 }) {
      if (isMode(mode)) writeBox(system, a1, overscanOf(system, mode, d0 & 0xffff));
      return Number(isMode(mode));
    },
    GetScreenData(system, { a0, d0, d1: type, a1 }) {
      const screen = (type & ScreenFlag.typeBits) === ScreenFlag.custom ? a1 : defaultScreen(system).address;
      system.setBytes(a0, system.bytes(screen, Math.min(d0 & 0xffff, SCREEN_BYTES)));
      return 1;
    },
    GetScreenDrawInfo: (system, { a0 }) => Screen(system, a0).DrawInfo,
    AllocScreenBuffer: allocBuffer,
    FreeScreenBuffer: freeBuffer,
    ChangeScreenBuffer(system, { a0, a1 }) {
      const buffer = ScreenBuffer(system, a1);
      return showBitMap(system, Screen(system, a0), buffer.BitMap, buffer.DBufInfo);
    },

    // The default screen stands in for the Workbench. It is always there, and has memory only while it has a window.
    OpenWorkBench: since(2, (system) => defaultScreen(system).address, none),
    CloseWorkBench: () => 1,
    WBenchToFront: arranging(false),
    WBenchToBack: arranging(true),
    ...needless('FreeScreenDrawInfo'),
  },
};
