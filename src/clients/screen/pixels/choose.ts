import type { PixelProtocol } from '../../../commands/language/viewpoint.ts';
import type { Tty } from '../terminal/tty.ts';
import { Iterm } from './iterm.ts';
import { KittyInTmux } from './kitty-in-tmux.ts';
import { Kitty } from './kitty.ts';
import { PixelPainter } from './pixel-painter.ts';
import type { Protocol } from './protocol.ts';
import { Sixel } from './sixel.ts';

type Terminal = Pick<Tty, 'graphics' | 'size'>;

const protocols: Record<PixelProtocol, (terminal: Terminal) => Protocol> = {
  sixel: ({ graphics }) => new Sixel(graphics.registers),
  kitty: ({ graphics, size }) => (graphics.isInTmux ? new KittyInTmux(size) : new Kitty(size)),
  iterm: () => new Iterm(),
};

export function pixelPainterFor(protocol: PixelProtocol, terminal: Terminal): PixelPainter {
  return new PixelPainter(protocols[protocol](terminal), terminal.graphics.cell, terminal.size);
}
