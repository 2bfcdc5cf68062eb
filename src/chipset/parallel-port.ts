/**
 * The parallel port, with nothing plugged in. Its lines are pulled high and no acknowledgement ever comes, but two of
 * them join pins of CIA B's port A to that CIA's own serial port.
 */
import { isClockLow, isDataLow } from './cia-serial.ts';
import { ciaB, CiaRegister, isSerialOutput, portPins, setSerialPins, updateCia } from './cia.ts';

enum Line {
  /** Also the SP pin. */
  Busy = 0x01,
  /** Also the CNT pin. */
  PaperOut = 0x02,
}

export function followParallelLines(): void {
  const pins = portPins(ciaB, CiaRegister.PRA);
  setSerialPins(ciaB, (pins & Line.PaperOut) !== 0, (pins & Line.Busy) !== 0);
}

/** The pins of CIA B's port A that its serial port grounds. */
export function groundedParallelLines(): number {
  if (!isSerialOutput(ciaB)) return 0;
  updateCia(ciaB);
  return (isDataLow(ciaB.chip) ? Line.Busy : 0) | (isClockLow(ciaB.chip) ? Line.PaperOut : 0);
}
