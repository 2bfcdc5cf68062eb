/** DMS, the Disk Masher's archive of one floppy disk. It packs a cylinder at a time. */
import { at, UserError } from '../../base/errors.ts';
import { CYLINDERS } from '../../chipset/disk.ts';
import { Cursor } from '../cursor.ts';
import { startsWith } from '../magic.ts';
import { Bits } from './bits.ts';
import { AdaptiveCode, onlySymbol, upperDistanceCode } from './codes.ts';
import { crc16, sumOfBytes } from './checksums.ts';
import { ADAPTIVE_SYMBOLS, countedCode } from './lha-methods.ts';
import { LITERALS, Window, type Tokens } from './window.ts';

const MAGIC = 'DMS!';
const HEADER_BYTES = 56;
const Header = { flags: 10, diskType: 50 };
const HAS_PASSWORD = 2;
const FILE_ARCHIVE = 7;

const RECORD_BYTES = 20;
// prettier-ignore
const Record = { cylinder: 2, packedSize: 6, middleSize: 8, size: 10, flags: 12, mode: 13, sum: 14, crc: 16 };
const Flag = { keepsState: 1, hasCodes: 2, hasRuns: 4 };
/** Banners, FILE_ID.DIZ and a board's own boot block are records too, but smaller ones or beyond the disk. */
const LARGEST_EXTRA_BYTES = 2048;
const FILE_ID = 80;
const MOST_RECORDS = 400;

enum Mode {
  None,
  Simple,
  Quick,
  Medium,
  Deep,
  Heavy1,
  Heavy2,
}

export const isDms = (bytes: Uint8Array) => startsWith(bytes, MAGIC);

const RUN = 0x90;
const LONG_RUN = 0xff;

function expandRuns(packed: Uint8Array, size: number): Uint8Array {
  const bytes = new Uint8Array(size);
  const cursor = new Cursor(packed);
  for (let done = 0; done < size;) {
    const first = cursor.byte();
    const count = first === RUN ? cursor.byte() : 0;
    if (count === 0) bytes[done++] = first;
    else bytes.fill(cursor.byte(), done, (done += count === LONG_RUN ? cursor.word() : count));
  }
  return bytes;
}

const farDistance = (bits: Bits) => (upperDistanceCode.read(bits) << 8) | bits.take(8);

/** What one cylinder may leave for the next. */
class Unpacker {
  private windows = new Map<Mode, Window>();
  private deepSymbols?: AdaptiveCode;
  private heavySymbols = onlySymbol(0);
  private heavyWidths = onlySymbol(0);
  private lastDistance = 0;

  unpack(record: Buffer, packed: Uint8Array): Uint8Array {
    const mode: Mode = record[Record.mode];
    const flags = record[Record.flags];
    const middle = this.expandCopies(mode, flags, packed, record.readUInt16BE(Record.middleSize));
    const hasRuns = mode >= Mode.Heavy1 ? flags & Flag.hasRuns : mode !== Mode.None;
    if (!(flags & Flag.keepsState)) {
      this.windows.clear();
      this.deepSymbols = undefined;
    }
    return hasRuns ? expandRuns(middle, record.readUInt16BE(Record.size)) : middle;
  }

  private expandCopies(mode: Mode, flags: number, packed: Uint8Array, size: number): Uint8Array {
    const bits = new Bits(packed);
    /** After a cylinder, the window moves on by `gap` bytes. */
    const through = (windowBits: number, gap: number, tokens: Tokens) => {
      const window = this.windows.get(mode) ?? new Window(windowBits);
      this.windows.set(mode, window);
      const bytes = window.unpack(size, tokens);
      window.skip(gap);
      return bytes;
    };
    switch (mode) {
      case Mode.None:
      case Mode.Simple:
        return packed;
      case Mode.Quick:
        return through(8, 5, {
          symbol: () => (bits.one() ? bits.take(8) : LITERALS + bits.take(2)),
          distance: () => bits.take(8),
          shortest: 2,
        });
      case Mode.Medium:
        return through(14, 66, {
          symbol: () => (bits.one() ? bits.take(8) : LITERALS + upperDistanceCode.read(bits)),
          distance: () => farDistance(bits),
        });
      case Mode.Deep: {
        const symbols = (this.deepSymbols ??= new AdaptiveCode(ADAPTIVE_SYMBOLS));
        return through(14, 60, { symbol: () => symbols.read(bits), distance: () => farDistance(bits) });
      }
      case Mode.Heavy1:
        return through(12, 0, this.heavy(bits, flags, 12));
      case Mode.Heavy2:
        return through(13, 0, this.heavy(bits, flags, 13));
      default:
        throw new UserError(`its mode ${String(mode)} is unknown`);
    }
  }

  /** A distance that would be wider than the window stands for the last one again. */
  private heavy(bits: Bits, flags: number, windowBits: number): Tokens {
    if (flags & Flag.hasCodes) {
      this.heavySymbols = countedCode(bits, 9, () => [bits.take(5)]);
      this.heavyWidths = countedCode(bits, 5, () => [bits.take(4)]);
    }
    return {
      symbol: () => this.heavySymbols.read(bits),
      distance: () => {
        const width = this.heavyWidths.read(bits);
        if (width <= windowBits) this.lastDistance = bits.withWidth(width);
        return this.lastDistance;
      },
    };
  }
}

const endsInItsCrc = (bytes: Buffer) => crc16(bytes.subarray(0, -2)) === bytes.readUInt16BE(bytes.length - 2);

function readCylinders(cursor: Cursor): Map<number, Uint8Array> {
  const cylinders = new Map<number, Uint8Array>();
  const unpacker = new Unpacker();
  // Boards added their own text after the last record, and some files are two halves of a disk joined.
  for (let count = 0; isDms(cursor.ahead) || startsWith(cursor.ahead, 'TR'); count++) {
    if (count > MOST_RECORDS) throw new UserError(`it has over ${MOST_RECORDS} tracks`);
    if (isDms(cursor.ahead)) cursor.bytes(HEADER_BYTES);
    const record = cursor.bytes(RECORD_BYTES);
    if (!endsInItsCrc(record)) throw new UserError(`the header before offset ${cursor.offset} is wrong`);
    const packed = cursor.bytes(record.readUInt16BE(Record.packedSize));
    const cylinder = record.readUInt16BE(Record.cylinder);
    const size = record.readUInt16BE(Record.size);
    const isExtra = cylinder === FILE_ID ? size !== cylinders.get(0)?.length : size <= LARGEST_EXTRA_BYTES;
    if (isExtra || cylinder >= CYLINDERS) continue;
    at(`cylinder ${cylinder}`, () => {
      const bytes = crc16(packed) === record.readUInt16BE(Record.crc) && unpacker.unpack(record, packed);
      if (!bytes || bytes.length !== size || sumOfBytes(bytes) % 0x10000 !== record.readUInt16BE(Record.sum))
        throw new UserError('its checksum is wrong');
      cylinders.set(cylinder, bytes);
    });
  }
  if (cylinders.size === 0) throw new UserError('it has no tracks');
  return cylinders;
}

/** Returns a plain ADF. Cylinders that the archive lacks hold zeros. */
export function unpackDms(file: Uint8Array): Uint8Array {
  const damaged = 'a damaged DMS archive';
  const header = at(damaged, () => new Cursor(file).bytes(HEADER_BYTES));
  if (header.readUInt16BE(Header.flags) & HAS_PASSWORD)
    throw new UserError('a DMS archive with a password; unpack it with "xdms -p PASSWORD u FILE"');
  if (header.readUInt16BE(Header.diskType) === FILE_ARCHIVE)
    throw new UserError('an FMS archive, which holds no disk');
  const cylinders = at(damaged, () => readCylinders(new Cursor(file)));
  const size = Math.max(...Array.from(cylinders.values(), ({ length }) => length));
  const image = new Uint8Array(size * Math.max(FILE_ID, Math.max(...cylinders.keys()) + 1));
  for (const [cylinder, bytes] of cylinders) image.set(bytes, cylinder * size);
  return image;
}
