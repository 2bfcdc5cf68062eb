import { hex, hexDigits } from '../../base/numbers.ts';
import { ADDRESS_MASK } from '../../machine/regions.ts';

const BYTES_A_ROW = 16;

function memoryLine(start: number, bytes: Uint8Array): string {
  const digits = [...bytes].map((byte) => hexDigits(byte, 2)).join(' ');
  const text = String.fromCharCode(...bytes).replace(/[^ -~]/g, '.');
  return `${hex(start & ADDRESS_MASK)}  ${digits.padEnd(BYTES_A_ROW * 3)} ${text}`;
}

export const memoryLines = (start: number, bytes: Uint8Array) =>
  Array.from({ length: Math.ceil(bytes.length / BYTES_A_ROW) }, (_, row) =>
    memoryLine(start + row * BYTES_A_ROW, bytes.subarray(row * BYTES_A_ROW, (row + 1) * BYTES_A_ROW)),
  );
