import type { Button } from '../../debugger/pointer.ts';
import type { Session } from '../../debugger/session.ts';
import { hex } from '../../debugger/text.ts';
import type { Driver } from '../driver.ts';
import type { Point, Rect } from '../../debugger/geometry.ts';
import { pixelAt, Viewport } from '../picture/viewport.ts';
import type { MouseInput } from '../terminal/input.ts';
import { overlaid } from './contour.ts';
import type { Content, Pane } from './pane.ts';

/** The Amiga's picture. The mouse works the guest's while it runs, and inspects a pixel while it does not. */
export class DisplayPane implements Pane {
  readonly viewport = new Viewport([1 / 4, 1 / 2, 1, 2, 4, 8]);
  private readonly held = new Set<Button>();

  constructor(
    private readonly session: Session,
    private readonly driver: Driver,
    private readonly say: (text: string) => void,
  ) {}

  render(area: Rect): Content {
    const { contour, contourOverlay } = this.session;
    const picture = this.viewport.place(this.session.picture('window'), area);
    return { picture: contour && contourOverlay ? overlaid(picture, contour) : picture };
  }

  key(name: string): boolean {
    return this.viewport.key(name);
  }

  mouse(input: MouseInput): void {
    const { action, button } = input;
    const { pointer } = this.session;
    const pixel = this.viewport.placement && pixelAt(this.viewport.placement, input);
    if (pixel && this.driver.running) pointer.moveTo(pixel.x, pixel.y);
    if (button !== 'left' && button !== 'right') return;
    // Wherever it comes, and even after a breakpoint, so that the guest's button never sticks.
    if (action === 'release' && this.held.delete(button)) pointer.setButton(button, false);
    if (action !== 'press' || !pixel) return;
    if (!this.driver.running) return this.inspect(pixel);
    this.held.add(button);
    pointer.setButton(button, true);
  }

  private inspect({ x, y }: Point): void {
    const pixel = this.session.pixel(x, y);
    if (!pixel) return;
    const register = `COLOR${String(pixel.register).padStart(2, '0')}`;
    this.say(`Pixel ${x},${y} is ${hex(pixel.colour, 3)}, from ${register}`);
  }
}
