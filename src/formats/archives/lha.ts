/** LHA archives, with headers of levels 0 to 2. Their numbers have the lowest byte first. */
import { attempt, UserError } from '../../base/errors.ts';
import { startsWith } from '../magic.ts';
import { isHunkFile } from '../programs/hunk-reader.ts';
import { crc16, sumOfBytes } from './checksums.ts';
import { unpackLha } from './lha-methods.ts';
import { amigaDate, checkCount, dateFromDos, type Packed } from './members.ts';

// prettier-ignore
const At = {
  length: 0, sum: 1, method: 2, packedSize: 7, size: 11, time: 15, attributes: 19, level: 20, nameLength: 21, name: 22,
};
/** Levels 0 and 1 have these after the name, and level 2 in place of it. */
const Tail = { crc: 0, system: 2 };
const Extension = { headerCrc: 0, name: 1, folder: 2, comment: 0x3f };
const MOST_EXTENSIONS = 64;
const SHORTEST_HEADER = 24;
const FOLDER = 'lhd';
const AMIGA = 'A'.charCodeAt(0);

/** A self-extracting archive's program is smaller than this. */
const EXTRACTOR_BYTES = 128 << 10;
/** Transfers pad a file to a whole block. */
const PADDING_BYTES = 1024;

const methodAt = (file: Buffer, start: number) =>
  /^-([lp][hzm][\da-z])-$/.exec(file.toString('latin1', start + At.method, start + At.packedSize))?.[1];

const damaged = (trouble: string) => new UserError(`a damaged LHA archive: ${trouble}`);

function part(file: Buffer, start: number, length: number): Buffer {
  if (length < 0 || start + length > file.length) throw damaged('it is cut short');
  return file.subarray(start, start + length);
}

/** Each has its type, its data and the length of the next. The first length is just before `start`. */
function readExtensions(file: Buffer, start: number) {
  const extensions = new Map<number, Buffer>();
  let end = start;
  for (let length, count = 0; (length = part(file, end - 2, 2).readUInt16LE()) > 0; end += length) {
    if (++count > MOST_EXTENSIONS) throw damaged(`a header has over ${MOST_EXTENSIONS} parts`);
    extensions.set(file[end], part(file, end + 1, length - 3));
  }
  return { extensions, end };
}

function hasRightCrc(header: Buffer, stated?: Buffer): boolean {
  if (!stated || stated.length < 2) return true;
  const place = stated.byteOffset - header.byteOffset;
  if (place + 2 > header.length) return false;
  return crc16(Buffer.from(header).fill(0, place, place + 2)) === stated.readUInt16LE();
}

function readHeader(file: Buffer, start: number) {
  const wrong = () => damaged(`the header at offset ${start} is wrong`);
  const fixed = part(file, start, SHORTEST_HEADER);
  const level = fixed[At.level];
  const method = methodAt(file, start);
  if (method === undefined) throw wrong();
  if (level > 2) throw new UserError(`an LHA archive with headers of level ${level}; only 0 to 2 are known`);

  const header = part(file, start, level === 2 ? fixed.readUInt16LE(At.length) : fixed[At.length] + 2);
  const tail = level === 2 ? At.nameLength : At.name + fixed[At.nameLength];
  if (header.length < tail + (level === 0 ? 2 : 5)) throw wrong();
  const { extensions, end } =
    level === 0
      ? { extensions: new Map<number, Buffer>(), end: start + header.length }
      : readExtensions(file, start + (level === 1 ? header.length : tail + 5));
  const isSound =
    level === 2
      ? hasRightCrc(header, extensions.get(Extension.headerCrc))
      : sumOfBytes(header.subarray(At.method)) % 256 === header[At.sum];
  if (!isSound) throw wrong();

  // Level 1 counts its extensions as packed data.
  const dataEnd = start + header.length + header.readUInt32LE(At.packedSize);
  const dataStart = level === 1 ? end : start + header.length;
  return {
    header,
    level,
    method,
    tail,
    extensions,
    data: part(file, dataStart, dataEnd - dataStart),
    dataEnd,
  };
}

function memberOf({ header, level, method, tail, extensions, data }: ReturnType<typeof readHeader>): Packed {
  const text = (type: number) => extensions.get(type)?.toString('latin1');
  // The Amiga's LhA puts a file's comment after its name.
  const [ownName, comment] = (text(Extension.name) ?? header.toString('latin1', At.name, tail)).split('\0');
  const name = `${text(Extension.folder) ?? ''}/${ownName}`
    .replaceAll('\xff', '/')
    .replace(/^\/|\/(?=\/)/g, '');
  const size = header.readUInt32LE(At.size);
  const time = header.readUInt32LE(At.time);
  const unpack = () => {
    const bytes = unpackLha(method, data, size);
    if (crc16(bytes) !== header.readUInt16LE(tail + Tail.crc)) throw new UserError('its checksum is wrong');
    return bytes;
  };
  return {
    name,
    size: Math.max(size, data.length),
    unpack: method === FOLDER || name.endsWith('/') ? undefined : unpack,
    protection: level > 0 && header[tail + Tail.system] === AMIGA ? header[At.attributes] : undefined,
    comment: text(Extension.comment) ?? comment,
    date: level === 2 ? amigaDate(1000 * time) : dateFromDos(time),
  };
}

/** A length of 0 ends the archive, though one of level 2 may have that as its lower byte. */
function readMembers(file: Buffer, start: number): { members: Packed[]; end: number } {
  const members = [];
  let end = start;
  while (end < file.length && (file[end] !== 0 || methodAt(file, end))) {
    const header = readHeader(file, end);
    checkCount(members.push(memberOf(header)));
    end = header.dataEnd;
  }
  return { members, end };
}

/** A program that calls itself an extractor, and ends in an archive. Others may hold one for their own use. */
function startAfterExtractor(file: Buffer): number | undefined {
  const front = file.subarray(0, EXTRACTOR_BYTES);
  for (let found = front.indexOf('-lh', At.method); found >= 0; found = front.indexOf('-lh', found + 1)) {
    const start = found - At.method;
    if (attempt(() => readHeader(file, start)) instanceof Error) continue;
    if (isHunkFile(file) && !/sfx|self.?extract/i.test(front.toString('latin1', 0, start))) return undefined;
    const chain = attempt(() => readMembers(file, start));
    if (chain instanceof Error || file.length - chain.end < PADDING_BYTES) return start;
    found = chain.end;
  }
  return undefined;
}

export const isLha = (front: Buffer) => methodAt(front, 0) !== undefined;

/** An Amiga's or a PC's program may be a self-extracting one. */
export const mayBeLha = (front: Buffer) => isLha(front) || isHunkFile(front) || startsWith(front, 'MZ');

/** Nothing, if it is no LHA archive after all. */
export function lhaMembers(file: Buffer): Packed[] | undefined {
  const start = isLha(file) ? 0 : startAfterExtractor(file);
  return start === undefined ? undefined : readMembers(file, start).members;
}
