/** A CIA's serial port: a shift register between the data register and the SP pin, clocked on the CNT pin. */

export const newSerialPort = () => ({
  shifter: 0,
  /** Going out: a byte waits in the data register, and the clock's edges that are left of the one in the shifter. */
  serialWaiting: false,
  serialHalfBits: 0,
  /** Coming in: the bits so far. */
  serialBitsIn: 0,
  /** E ticks until a finished byte has been dealt with, or 0. Its interrupt comes a tick before that. */
  serialReportIn: 0,
});
type SerialPort = ReturnType<typeof newSerialPort>;

const INPUT_REPORT_TICKS = 4;
const OUTPUT_REPORT_TICKS = 5;

export function shiftIn(port: SerialPort, high: boolean): void {
  port.shifter = ((port.shifter << 1) | Number(high)) & 0xff;
  port.serialBitsIn = (port.serialBitsIn + 1) & 7;
  if (port.serialBitsIn === 0) port.serialReportIn = INPUT_REPORT_TICKS;
}

export const isClockLow = (port: SerialPort) => (port.serialHalfBits & 1) !== 0;
export const isDataLow = (port: SerialPort) => port.shifter < 0x80;

/** Each underflow of timer A is an edge of the clock. A bit appears as the clock falls. */
export function shiftOut(port: SerialPort, dataRegister: number): void {
  if (port.serialHalfBits > 0) {
    port.serialHalfBits--;
    if (isClockLow(port)) port.shifter = (port.shifter << 1) & 0xff;
    if (port.serialHalfBits === 1) port.serialReportIn = OUTPUT_REPORT_TICKS;
  } else if (port.serialWaiting) {
    port.serialWaiting = false;
    port.serialHalfBits = 15;
    port.shifter = dataRegister;
  }
}

/** Turning the port round drops the byte that is under way. */
export function clearSerialPort(port: SerialPort): void {
  port.serialWaiting = false;
  port.serialHalfBits = 0;
  port.serialBitsIn = 0;
  port.shifter = 0;
}
