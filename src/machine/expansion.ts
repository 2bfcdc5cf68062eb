/** Fast RAM, as a Zorro II board: it describes itself at $E80000 until the ROM tells it where to go. */
import { state } from '../core/declare.ts';

export const expansion = state('expansion', { size: 0, configured: false, base: 0, lowNibble: 0 });

/** The manufacturer number that Commodore set aside for experiments. */
const MANUFACTURER = 2011;
const ZORRO_II_MEMORY = 0xe0;
const PREFERS_8MB_SPACE = 0x80;

/** 64 KiB is 1, each doubling adds one, and 8 MiB wraps to 0. */
const sizeCode = () => (16 - Math.clz32(expansion.size)) & 7;

function description(index: number): number {
  switch (index) {
    case 0:
      return ZORRO_II_MEMORY | sizeCode();
    case 2:
      return PREFERS_8MB_SPACE;
    case 4:
      return MANUFACTURER >> 8;
    case 5:
      return MANUFACTURER & 0xff;
    default:
      return 0;
  }
}

const awaitsAddress = () => expansion.size > 0 && !expansion.configured;

/** Each word gives a nibble in its top bits, inverted but for the first byte and the control register. */
export function readAutoconfig(offset: number): number {
  if (!awaitsAddress()) return 0xffff;
  const index = (offset & 0x7f) >> 2;
  const byte = index === 0 || index === 16 ? description(index) : ~description(index);
  return ((offset & 2 ? byte : byte >> 4) & 15) << 12;
}

export function writeAutoconfig(offset: number, value: number): void {
  if (!awaitsAddress()) return;
  if (offset === 0x4a) expansion.lowNibble = value >> 12;
  if (offset === 0x48) expansion.base = ((value >> 12) << 20) | (expansion.lowNibble << 16);
  if (offset === 0x48 || offset === 0x4c) expansion.configured = true;
}
