/** Opening, closing and arranging screens. */
import { signedWord } from '../../../base/numbers.ts';
import { unsupported } from '../../call-error.ts';
import { linkChain } from '../../fields.ts';
import { MemoryFlag, Offset } from '../../structures.ts';
import type { LibraryCall, Part, System } from '../../system.ts';
import { needless, since } from '../declare.ts';
import { allocMem, freeMem } from '../exec/memory.ts';
import { allocPlanes, freePlanes } from '../graphics/bitmaps.ts';
import { sized, writeBox } from '../graphics/boxes.ts';
import { freeViewPortLists } from '../graphics/copper-lists.ts';
import { isMode, Overscan, overscanOf, refuseMode } from '../graphics/modes.ts';
import { gfxBase, Layer, Mode, RastPort } from '../graphics/structures.ts';
import { makeViewPort } from '../graphics/viewports.ts';
import { STANDARD_CORNER } from '../graphics/views.ts';
import { createLayer, freeLayer, LayerFlag, restack } from '../layers.ts';
import { hasPlanes, rethinkDisplay, viewOf, viewPortOf } from './display.ts';
import { drawBar } from './frames.ts';
import { initScreen, wishesOf } from './new-screen.ts';
import { allScreens, intuitionBase, Screen, ScreenFlag, withFlag } from './structures.ts';

const OpenError = { noMemory: 3, noChipMemory: 4, unknownMode: 6, tooDeep: 7 };
const HANDLER_PRIORITY = 50;
/** Of the part that programs know. */
const SCREEN_BYTES = 346;
const Positioning = { absolute: 1, makeVisible: 2 };

function link(system: System, screens: readonly Screen[]): void {
  intuitionBase(system).FirstScreen = linkChain(screens, 'NextScreen');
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
  const title = system.address('default_screen_title');
  screen.set({ Title: title, DefaultTitle: title });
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
  // Programs know the screen by this title, and some look for it in the ROM.
  source: 'default_screen_title: dc.b "Workbench Screen",0',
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

    // The default screen stands in for the Workbench. It is always there, and has memory only while it has a window.
    OpenWorkBench: since(2, (system) => defaultScreen(system).address, none),
    CloseWorkBench: () => 1,
    WBenchToFront: arranging(false),
    WBenchToBack: arranging(true),
    ...needless('FreeScreenDrawInfo'),
  },
};
