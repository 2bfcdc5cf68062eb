import { UserError } from '../../base/errors.ts';

/** Reads bits, the highest of each byte first. */
export class Bits {
  private position = 0;

  constructor(private readonly bytes: Uint8Array) {}

  one(): number {
    const index = this.position >> 3;
    // Some packers leave out the last bytes when those are zero.
    if (index > this.bytes.length + 2) throw new UserError('its packed data ends too soon');
    return (this.bytes[index] >> (~this.position++ & 7)) & 1;
  }

  take(count: number): number {
    let value = 0;
    for (let left = count; left > 0; left--) value = (value << 1) | this.one();
    return value;
  }

  /** A number of this many bits, whose leading 1 is not stored. */
  withWidth(width: number): number {
    return width === 0 ? 0 : (1 << (width - 1)) | this.take(width - 1);
  }
}
