/** A program is started from some window, and many ask which. This one is on no screen's list, and shows nothing. */
import type { Part, System } from '../../system.ts';
import { intuitionBase, Screen, Window, WindowFlag } from './structures.ts';

export const shellWindow = (system: System) =>
  system.has('shellWindow') ? system.address('shellWindow') : 0;

function setUp(system: System): void {
  const base = intuitionBase(system);
  const screen = Screen(system, base.FirstScreen);
  const { Width, Height, RastPort } = screen;
  base.ActiveWindow = shellWindow(system);
  Window(system, base.ActiveWindow).set({
    Width,
    Height,
    GZZWidth: Width,
    GZZHeight: Height,
    Flags: WindowFlag.active,
    WScreen: screen.address,
    RPort: RastPort,
  });
}

export const shell: Part = { places: { shellWindow: Window.size }, setUp };
