/** MOVEM and MOVEP: one instruction, many bus cycles. */
import { lowestBit } from '../../core/integers.ts';
import { bitsIn, effectiveAddress, registerOf, setRegister, signed, spaceOf } from '../addressing.ts';
import { bus, Space } from '../bus.ts';
import { nextWord, prefetch, read, requireEven, write, writeBack } from '../cycles.ts';
import { Mode, Size } from '../operands.ts';
import { registers } from '../state.ts';
import type { Variant } from '../variants.ts';

export function saveRegisters({ size, operands: [, area] }: Variant): void {
  let mask = nextWord();
  let address = effectiveAddress(area);
  for (; mask !== 0; mask &= mask - 1) {
    if (area.mode === Mode.PreDecrement) {
      requireEven((address - 2) | 0, Space.Data, true, 2);
      address = (address - size) | 0;
      writeBack(size, address, registers[15 - lowestBit(mask)]);
    } else {
      write(size, address, registers[lowestBit(mask)], 2);
      address = (address + size) | 0;
    }
  }
  if (area.mode === Mode.PreDecrement) registers[registerOf(area)] = address;
  prefetch();
}

export function restoreRegisters({ size, operands: [area] }: Variant): void {
  const space = spaceOf(area.mode);
  let mask = nextWord();
  let address = effectiveAddress(area);
  for (; mask !== 0; mask &= mask - 1) {
    registers[lowestBit(mask)] = signed(size, read(size, address, 2, space));
    address = (address + size) | 0;
  }
  // The microcode reads one word too many.
  read(Size.Word, address, 2, space);
  if (area.mode === Mode.PostIncrement) registers[registerOf(area)] = address;
  prefetch();
}

export function movePeripheral({ size, operands: [source, target] }: Variant): void {
  const storing = source.mode === Mode.DataRegister;
  const index = registerOf(storing ? source : target);
  let address = effectiveAddress(storing ? target : source);
  let value = 0;
  for (let shift = bitsIn(size) - 8; shift >= 0; shift -= 8) {
    bus.sampleInterrupts(0);
    if (storing) write(Size.Byte, address, registers[index] >> shift);
    else value |= read(Size.Byte, address) << shift;
    address += 2;
  }
  if (!storing) setRegister(size, index, value);
  prefetch(storing);
}
