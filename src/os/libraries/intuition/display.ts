/** Makes the View from the screens, and shows the pointer over it. */
import { MemoryFlag } from '../../structures.ts';
import type { System } from '../../system.ts';
import { initInterrupt } from '../exec/interrupts.ts';
import { allocMem } from '../exec/memory.ts';
import { bytesOfWords } from '../graphics/copper-lists.ts';
import { controlWords, pointSprite } from '../graphics/sprites.ts';
import { BitMap, CopList, Mode, View, ViewPort } from '../graphics/structures.ts';
import { makeViewPort, placeOf } from '../graphics/viewports.ts';
import { freeCprList, loadView, mergeView } from '../graphics/views.ts';
import { addInputHandler, removeInputHandler } from '../input/index.ts';
import { allScreens, intuitionBase, Window, windowsOn, withFlag, type Screen } from './structures.ts';

/** Each row has a word for each of two planes. */
// prettier-ignore
export const ARROW = [
  0x0000, 0xc000, 0x4000, 0xa000, 0x6000, 0x9000, 0x7000, 0x8800, 0x7800, 0x8400, 0x7c00, 0x8200, 0x7000, 0x8e00,
  0x5000, 0xa800, 0x0800, 0xd400, 0x0800, 0x1400, 0x0000, 0x0800,
];
const POINTER_SPRITE = 0;

export const viewOf = (system: System) => View(system, intuitionBase(system).ViewLord);
export const viewPortOf = (system: System, screen: Screen) => ViewPort(system, screen.ViewPort);

/** The default public screen has no planes until a window opens on it. */
export const hasPlanes = (system: System, screen: Screen) =>
  system.long(BitMap(system, screen.BitMap).Planes) !== 0;
const placeOfScreen = (system: System, screen: Screen) =>
  placeOf(system, viewOf(system), viewPortOf(system, screen));

/** From the top of the display down. Each hides all that is behind it from its own top on. */
export function screensOnShow(system: System): Screen[] {
  let covered = Infinity;
  const isOnShow = (screen: Screen) => {
    const { top, bottom } = placeOfScreen(system, screen).window;
    if (top >= bottom || top + 1 >= covered) return false;
    covered = top;
    return true;
  };
  return allScreens(system)
    .filter((screen) => hasPlanes(system, screen) && isOnShow(screen))
    .reverse();
}

function arrowSprite(system: System): number {
  const base = intuitionBase(system);
  if (base.Arrow === 0) {
    const bytes = bytesOfWords([0, 0, ...ARROW, 0, 0]);
    base.Arrow = allocMem(system, bytes.length, MemoryFlag.chip);
    if (base.Arrow) system.setBytes(base.Arrow, bytes);
  }
  return base.Arrow;
}

export function showPointer(system: System): void {
  const { ActiveWindow, MouseX, MouseY } = intuitionBase(system);
  const { DxOffset, DyOffset } = viewOf(system);
  const window = Window(system, ActiveWindow);
  const { Pointer, PtrHeight, XOffset, YOffset } =
    ActiveWindow && window.Pointer
      ? window
      : { Pointer: arrowSprite(system), PtrHeight: ARROW.length / 2, XOffset: 0, YOffset: 0 };
  const place = { x: DxOffset + (MouseX >> 1) + XOffset, y: DyOffset + (MouseY >> 1) + YOffset };
  const isShown = Pointer !== 0 && PtrHeight > 0;
  if (isShown) system.setLong(Pointer, controlWords(place, PtrHeight));
  pointSprite(system, POINTER_SPRITE, isShown ? Pointer : 0);
}

/** The mouse counts in the pixels of an interlaced display of high resolution. It stays over the screens. */
export function moveMouse(system: System, dx: number, dy: number): void {
  const base = intuitionBase(system);
  const view = viewOf(system);
  const windows = screensOnShow(system).map((screen) => placeOfScreen(system, screen).window);
  if (windows.length === 0) return;
  const keptIn = (value: number, starts: number[], ends: number[], origin: number) =>
    Math.max(2 * (Math.min(...starts) - origin), Math.min(value, 2 * (Math.max(...ends) - origin) - 1));
  const x = keptIn(
    base.MouseX + dx,
    windows.map(({ left }) => left),
    windows.map(({ right }) => right),
    view.DxOffset,
  );
  const y = keptIn(
    base.MouseY + dy,
    windows.map(({ top }) => top),
    windows.map(({ bottom }) => bottom),
    view.DyOffset,
  );
  base.set({ MouseX: x, MouseY: y });
  for (const screen of allScreens(system)) {
    const { across, down } = placeOfScreen(system, screen);
    screen.set({ MouseX: ((x * across) >> 1) - screen.LeftEdge, MouseY: ((y * down) >> 1) - screen.TopEdge });
    for (const window of windowsOn(system, screen)) {
      const MouseX = screen.MouseX - window.LeftEdge;
      const MouseY = screen.MouseY - window.TopEdge;
      window.set({
        MouseX,
        MouseY,
        GZZMouseX: MouseX - window.BorderLeft,
        GZZMouseY: MouseY - window.BorderTop,
      });
    }
  }
  showPointer(system);
}

/** With no screen on show, the View has no memory of its own and input is not watched. */
export function rethinkDisplay(system: System): number {
  const view = viewOf(system);
  const ports = screensOnShow(system).map((screen) => viewPortOf(system, screen));
  for (const port of allScreens(system).map((screen) => viewPortOf(system, screen))) {
    const index = ports.findIndex(({ address }) => address === port.address);
    port.set({
      Next: (index >= 0 && ports.at(index + 1)?.address) || 0,
      Modes: withFlag(port.Modes, Mode.hidden, index < 0),
    });
    if (index < 0 && port.DspIns) CopList(system, port.DspIns).set({ CopLStart: 0, CopSStart: 0 });
  }
  view.set({
    ViewPort: ports.at(0)?.address ?? allScreens(system).at(0)?.ViewPort ?? 0,
    Modes: withFlag(
      view.Modes,
      Mode.lace,
      ports.some(({ Modes }) => Modes & Mode.lace),
    ),
  });
  const handler = initInterrupt(system, system.address('intuitionHandler'), 'host_intuition_events', 0);
  let failure = 0;
  if (ports.length > 0) {
    for (const port of ports) makeViewPort(system, view, port);
    failure = mergeView(system, view);
    addInputHandler(system, handler);
    moveMouse(system, 0, 0);
  } else if (view.LOFCprList !== system.address('viewCopperList')) {
    for (const list of [view.LOFCprList, view.SHFCprList]) freeCprList(system, list);
    view.set({ LOFCprList: system.address('viewCopperList'), SHFCprList: 0 });
    removeInputHandler(system, handler);
    pointSprite(system, POINTER_SPRITE, 0);
  }
  loadView(system, view.address);
  return failure;
}
