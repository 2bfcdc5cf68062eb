/** Makes small archives and images, each field as the format's description has it. */
import { crc32 } from 'node:zlib';
import AdmZip from 'adm-zip';
import { crc16, sumOfBytes } from '../../../src/formats/archives/checksums.ts';
import { sumOfLongs } from '../../../src/formats/disks/boot-block.ts';
import { slotOf } from '../../../src/formats/disks/dos-blocks.ts';

const join = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part, 'latin1')));
const big = (size, values) =>
  Buffer.from(
    values.flatMap((value) => Array.from({ length: size }, (_, i) => value >>> (8 * (size - 1 - i)))),
  );
export const words = (...values) => big(2, values);
export const longs = (...values) => big(4, values);
const little = (size, value) => big(size, [value]).reverse();

/** From 0s and 1s, with spaces where they help. */
export const bits = (text) =>
  Buffer.from(
    text
      .replace(/\s/g, '')
      .match(/.{1,8}/g)
      .map((byte) => parseInt(byte.padEnd(8, '0'), 2)),
  );

export function noise(length, seed = 1) {
  return Buffer.alloc(length).map(() => (seed = (Math.imul(seed, 1103515245) + 12345) >>> 0) >>> 16);
}

export function zipOf(files) {
  const zip = new AdmZip();
  // The library would make a name safe as it adds the file.
  Object.entries(files).forEach(([name, bytes], index) => {
    zip.addFile(`file${index}`, Buffer.from(bytes)).entryName = name;
  });
  return zip.toBuffer();
}

export function lhaMember(name, bytes, options = {}) {
  const { level = 0, method = 'lh0', packed = bytes, size = bytes.length, crc = crc16(bytes) } = options;
  const parts = name.split('/');
  const own = parts.pop();
  const extension = (type, text) => join(little(2, text.length + 3), [type], text);
  const folder = extension(2, parts.map((part) => `${part}\xff`).join(''));
  const common = (packedSize) =>
    join(`-${method}-`, little(4, packedSize), little(4, size), little(4, 0x1a210000), [0x10, level]);
  if (level === 2) {
    const rest = join(common(packed.length), little(2, crc), 'A', extension(1, own), folder, [0, 0]);
    return join(little(2, rest.length + 2), rest, packed);
  }
  const header =
    level === 0
      ? join(common(packed.length), [name.length], name.replaceAll('/', '\\'), little(2, crc))
      : join(
          common(packed.length + folder.length),
          [own.length],
          own,
          little(2, crc),
          'A',
          folder.subarray(0, 2),
        );
  const extensions = level === 0 ? [] : join(folder.subarray(2), [0, 0]);
  return join([header.length, sumOfBytes(header)], header, extensions, packed);
}

export const lhaOf = (files, options?) =>
  join(...Object.entries(files).map(([name, bytes]) => lhaMember(name, Buffer.from(bytes), options)), [0]);

const withCrc = (bytes) => join(bytes, words(crc16(bytes)));

export function dmsRecord(cylinder, bytes, options = {}) {
  const {
    mode = 0,
    flags = 0,
    packed = bytes,
    size = bytes.length,
    middle = size,
    sum = sumOfBytes(bytes),
  } = options;
  const header = join(
    'TR',
    words(cylinder, 0, packed.length, middle, size),
    [flags, mode],
    words(sum, crc16(packed)),
  );
  return join(withCrc(header), packed);
}

export const dmsOf = (...records) => join('DMS!', withCrc(Buffer.alloc(50)), ...records);

export const dmsOfAdf = (adf) =>
  dmsOf(...Array.from({ length: 80 }, (_, n) => dmsRecord(n, adf.subarray(11264 * n, 11264 * (n + 1)))));

function ipfRecord(name, ...fields) {
  const record = join(name, longs(12 + 4 * fields.length, 0, ...fields));
  record.writeUInt32BE(crc32(record), 8);
  return record;
}

/** Of one track. A block has `data` and `gap` as streams of elements, and their lengths in cells. */
export function ipfOf(
  blocks,
  { density = 2, startBit = 0, encoder = 2, damage = (content) => content } = {},
) {
  let offset = 32 * blocks.length;
  const table = blocks.map(({ data, dataBits, gap = [], gapBits = 0, flags = 0, gapByte = 0 }) => {
    const start = offset;
    offset += data.length + gap.length;
    return longs(dataBits, gapBits, start + data.length, 1, 1, flags, gapByte, start);
  });
  const content = damage(join(...table, ...blocks.flatMap(({ data, gap = [] }) => [data, gap])));
  return join(
    ipfRecord('CAPS'),
    ipfRecord('INFO', 1, encoder),
    ipfRecord('IMGE', 0, 0, density, 1, 0, 0, startBit, 0, 0, 0, blocks.length, 0, 0, 7, 0, 0, 0),
    ipfRecord('DATA', content.length, 8 * content.length, crc32(content), 7),
    content,
  );
}

function seal(block, fields, checksum) {
  for (const [index, value] of Object.entries(fields)) block.writeInt32BE(value, 4 * Number(index));
  block.writeInt32BE(-sumOfLongs(block) | 0, 4 * checksum);
  return block;
}

/** An FFS volume of 2048 blocks, with one small file. */
export function partitionOf(name, files) {
  const [[file, content]] = Object.entries(files);
  const image = Buffer.concat([Buffer.from('DOS\x01')], 512 * 2048);
  const header = (number, text, fields) => {
    const block = image.subarray(512 * number, 512 * (number + 1));
    block.write(String.fromCharCode(text.length) + text, 432);
    seal(block, { 0: 2, ...fields }, 5);
  };
  header(1024, name, { [slotOf(file)]: 1500, 127: 1 });
  header(1500, file, { 77: 2000, 81: content.length, 127: -3 });
  image.set(Buffer.from(content), 512 * 2000);
  return image;
}

/** Each partition has 2048 blocks, in cylinders of 32. */
export function rdbOf(...partitions) {
  const block = (magic, fields) => seal(Buffer.concat([Buffer.from(magic), longs(128)], 512), fields, 2);
  const table = partitions.map((_, n) => {
    const next = n + 1 < partitions.length ? n + 3 : -1;
    return block('PART', { 4: next, 33: 128, 35: 2, 37: 16, 38: 2, 41: 1 + 64 * n, 42: 64 + 64 * n });
  });
  return join(Buffer.concat([Buffer.alloc(512), block('RDSK', { 7: 2 }), ...table], 32 * 512), ...partitions);
}
