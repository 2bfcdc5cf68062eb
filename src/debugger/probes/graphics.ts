/** Works out the shape in memory of what `who` last found: a sprite, a blit's source, or the bitmap on the screen. */
import { Register } from '../../chipset/registers.ts';
import { signedWord } from '../../cpu/numbers.ts';
import { UserError } from '../../formats/errors.ts';
import type { Machine } from '../../machine/machine.ts';
import { clamp } from '../geometry.ts';
import type { Task } from '../language/command.ts';
import { distances, MAX_SIDE, rowBytes, type Bitmap } from '../pictures/bitmap.ts';
import { colourAddress, customRegisterAt } from '../registers.ts';
import type { Session } from '../session.ts';
import { describeCustomBits } from '../views/bits.ts';
import { spritePlace } from '../views/channels.ts';
import type { AskedPixel } from './findings.ts';
import type { Inquiry } from './inquiry.ts';
import { tracePixel, type Pixel } from './pixel.ts';
import { blitSize } from './triggers.ts';

const blitSources = {
  b: { flag: 'USEB', pointer: Register.BLTBPTH, modulo: Register.BLTBMOD },
  a: { flag: 'USEA', pointer: Register.BLTAPTH, modulo: Register.BLTAMOD },
  c: { flag: 'USEC', pointer: Register.BLTCPTH, modulo: Register.BLTCMOD },
};

export const graphicKinds = ['screen', 'a', 'b', 'c'] as const;
type GraphicKind = (typeof graphicKinds)[number];

const planesOf = ({ hidden, deciding }: Pixel) => hidden ?? deciding;

/** The same planes' words for a pixel in the next row give the length of a row. */
function* screenBitmap({ history }: Session, inquiry: Inquiry, asked: AskedPixel): Task<Bitmap | undefined> {
  const { place, pixel, size, moment } = asked;
  const bits = planesOf(pixel);
  if (bits.length === 0) return undefined;
  const [{ plane, address, bit }] = bits;
  const down = place.y + 1 < size.height ? 1 : -1;
  const other = yield* tracePixel(inquiry, history, moment, { x: place.x, y: place.y + down });
  const below = (other.hidden ?? other.sources).find((source) => source.plane === plane);
  const measured = below ? (below.address - address) * down : 0;
  const shown = rowBytes(size.width);
  const row = measured > 0 && measured <= MAX_SIDE ? measured : shown;

  const stride = bits.length > 1 ? bits[1].address - address : 0;
  const apart = bits.findIndex((source, index) => source.address !== address + index * stride);
  const planes = apart < 0 ? bits.length : apart;
  const start = address - place.y * row - 2 * Math.ceil((place.x - (15 - bit)) / 16);
  const palette = pixel.layer === 'playfield 2' ? colourAddress(8) : 'registers';
  const common = { address: start, height: size.height, planes, palette } as const;
  if (stride * planes === row) return { ...common, width: 8 * stride, layout: 'interleaved' };
  const width = Math.min(8 * row, MAX_SIDE);
  return { ...common, width, modulo: row - width / 8 || undefined, stride: stride || undefined };
}

/** Its data follows two control words, which say at which line it starts. */
function spriteBitmap(machine: Machine, { sprite = 0, sources, line }: Pixel): Bitmap | undefined {
  const word = sources.at(0)?.address;
  if (word === undefined || customRegisterAt(word)) return undefined;
  for (let row = 0; row <= line; row++) {
    const address = word - 4 * row;
    const { vstart, vstop } = spritePlace(machine.peek(address - 4, 2), machine.peek(address - 2, 2));
    if (vstart !== line - row || vstop <= line) continue;
    const palette = colourAddress(16 + 4 * (sprite >> 1));
    return { address, width: 16, height: vstop - vstart, planes: 2, layout: 'words', palette };
  }
  return undefined;
}

/** On a machine that has just started the blit. One that steps from plane to plane of the screen has them all. */
function blitBitmap({ chips }: Machine, screen?: Bitmap, kind?: GraphicKind): Bitmap | undefined {
  const word = (register: Register) => chips.customRegister(register);
  const fields = (register: Register) => describeCustomBits(register, word(register)).fields;
  const [uses, { LINE, DESC }] = [fields(Register.BLTCON0), fields(Register.BLTCON1)];
  const [, source] =
    Object.entries(blitSources).find(([name, { flag }]) => uses[flag] && (kind ?? name) === name) ?? [];
  if (!source || LINE) return undefined;

  const { words, rows } = blitSize(word(Register.BLTSIZE));
  const pitch = (modulo: Register) => 2 * words + signedWord(word(modulo) & ~1);
  const row = pitch(source.modulo);
  const pointer = chips.inChipRam(word(source.pointer) * 0x10000 + word(source.pointer + 2));
  const address = DESC ? pointer - (rows - 1) * row - 2 * (words - 1) : pointer;
  // A blit that shifts is a word wider than its source.
  const width = 8 * clamp(row, 2, 2 * words);
  const shape = { address, width, modulo: row - width / 8 || undefined };
  const { planes = 1, layout, palette } = screen ?? {};
  const isInterleaved = screen && layout && distances(screen).plane === pitch(Register.BLTDMOD);
  return isInterleaved && rows % planes === 0
    ? { ...shape, height: rows / planes, planes, layout, palette }
    : { ...shape, height: rows };
}

/** With no `kind`, the first there is of the sprite, the blit's source and the screen's bitmap. */
export function* graphicOf(session: Session, inquiry: Inquiry, kind?: GraphicKind): Task<Bitmap> {
  const { asked, answer } = session.findings;
  if (!asked && !answer) throw new UserError('there is nothing to show; ask "who X,Y" or "who ADDR" first');
  const { machine, replay } = inquiry;
  const isBlit = answer?.write.access?.master === 'blitter' && answer.cause !== answer.write;
  let graphic: Bitmap | undefined;
  if (!kind && asked?.pixel.sprite !== undefined) {
    replay.seek(asked.pixel.cycle);
    graphic = spriteBitmap(machine, asked.pixel);
  }
  const screen = asked && (yield* screenBitmap(session, inquiry, asked));
  if (isBlit && kind !== 'screen') {
    replay.seek(answer.cause.moment);
    graphic ??= blitBitmap(machine, screen, kind);
  }
  if (!kind || kind === 'screen') graphic ??= screen;
  if (!graphic)
    throw new UserError(
      `the last answer has no ${kind?.length === 1 ? `blit from source ${kind}` : 'bitmap'}`,
    );
  return { ...graphic, address: machine.chips.inChipRam(graphic.address) };
}
