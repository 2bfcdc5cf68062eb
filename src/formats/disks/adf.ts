/** Disk images: the plain ADF, which holds sectors, and the extended one, which can hold any track's MFM bits. */
import {
  CYLINDERS,
  MAX_TRACK_BYTES,
  STANDARD_TRACK_BITS,
  TRACKS,
  type Disk,
  type Track,
} from '../../chipset/disk.ts';
import { isBootBlock } from './boot-block.ts';
import { UserError } from '../errors.ts';
import { startsWith } from '../magic.ts';
import { CYLINDER_BYTES, decodeTrack, encodeTrack, SECTOR_BYTES, TRACK_DATA_BYTES } from './mfm.ts';

const FEWEST_CYLINDERS = 79;
const USUAL_TRACKS = 160;

const EXTENDED = 'UAE-1ADF';
/** The file's header, and then each track's, has this size. */
const HEADER_BYTES = 12;
enum TrackType {
  Sectors,
  Raw,
}

const HIGH_DENSITY = "a high-density disk, which an Amiga 500's drive cannot read";
const refusals = Object.entries({
  'UAE--ADF':
    'an extended ADF of the old kind (UAE--ADF); copy it to a new custom disk in WinUAE to get a UAE-1ADF',
  'CAPS\0': 'an IPF disk image; convert it to an extended ADF with "disk-analyse game.ipf game.eadf"',
  'DMS!': 'a DMS disk archive; unpack it to an ADF with "xdms u game.dms"',
});

/** Copiers and transfers leave a few bytes over. */
function cylindersIn(length: number, cylinderBytes: number): number | undefined {
  const cylinders = Math.floor(length / cylinderBytes);
  const fits =
    cylinders >= FEWEST_CYLINDERS && cylinders <= CYLINDERS && length % cylinderBytes < SECTOR_BYTES;
  return fits ? cylinders : undefined;
}

function refusalOf(bytes: Uint8Array): string | undefined {
  const named = refusals.find(([magic]) => startsWith(bytes, magic))?.[1];
  return named ?? (cylindersIn(bytes.length, 2 * CYLINDER_BYTES) ? HIGH_DENSITY : undefined);
}

/** Whether it is meant as a disk image, even one that `decodeAdf` refuses. Ask after the kinds that have a magic. */
export const isDiskImage = (bytes: Uint8Array) =>
  startsWith(bytes, EXTENDED) ||
  refusalOf(bytes) !== undefined ||
  cylindersIn(bytes.length, CYLINDER_BYTES) !== undefined ||
  isBootBlock(bytes);

function extendedTrack(number: number, header: Buffer, data: Uint8Array): Track {
  const [turns, type, bits] = [header[2] + 1, header[3], header.readUInt32BE(8)];
  const damaged = (cause: string) => new UserError(`a damaged extended ADF: track ${number} ${cause}`);
  if (data.length === 0) return { data, bits: 0 };
  if (type === TrackType.Sectors) {
    if (bits >= 2 * 8 * TRACK_DATA_BYTES) throw new UserError(`is ${HIGH_DENSITY}`);
    if (data.length < TRACK_DATA_BYTES) throw damaged('has too few sectors');
    return encodeTrack(number, data);
  }
  if (type !== TrackType.Raw) throw damaged(`is of the unknown type ${type}`);
  if (bits > 8 * data.length) throw damaged('has more bits than its bytes hold');
  const oneTurn = Math.floor(bits / turns);
  if (oneTurn > 8 * MAX_TRACK_BYTES) throw new UserError(`is ${HIGH_DENSITY}`);
  return { data: data.subarray(0, Math.ceil(oneTurn / 8)), bits: oneTurn };
}

function extendedTracks(file: Buffer): Track[] {
  let offset = 0;
  const take = (length: number) => {
    if (offset + length > file.length) throw new UserError('an extended ADF that is cut short');
    return file.subarray(offset, (offset += length));
  };
  const count = take(HEADER_BYTES).readUInt16BE(10);
  if (count > TRACKS) throw new UserError(`an extended ADF of ${count} tracks; a drive reaches ${TRACKS}`);
  const headers = Array.from({ length: count }, () => take(HEADER_BYTES));
  return headers.map((header, number) => extendedTrack(number, header, take(header.readUInt32BE(4))));
}

function plainTracks(bytes: Uint8Array): Track[] {
  const refusal = refusalOf(bytes);
  if (refusal) throw new UserError(`is ${refusal}`);
  const cylinders = cylindersIn(bytes.length, CYLINDER_BYTES);
  if (!cylinders) {
    const sizes = `${FEWEST_CYLINDERS} to ${CYLINDERS} cylinders, usually ${USUAL_TRACKS * TRACK_DATA_BYTES} bytes`;
    throw new UserError(`an ADF has ${sizes}, and this has ${bytes.length} bytes`);
  }
  return Array.from({ length: 2 * cylinders }, (_, number) =>
    encodeTrack(number, bytes.subarray(number * TRACK_DATA_BYTES)),
  );
}

export function decodeAdf(bytes: Uint8Array): Disk {
  const tracks = startsWith(bytes, EXTENDED) ? extendedTracks(Buffer.from(bytes)) : plainTracks(bytes);
  return { tracks, writeProtected: false };
}

function encodeExtended(tracks: readonly Track[]): Uint8Array {
  const headers = Buffer.alloc(HEADER_BYTES * (1 + tracks.length));
  headers.write(EXTENDED);
  headers.writeUInt16BE(tracks.length, 10);
  const bodies = tracks.map(({ data, bits }, number) => {
    const header = headers.subarray(HEADER_BYTES * (1 + number));
    const body = Buffer.concat([data], 2 * Math.ceil(bits / 16));
    header[3] = TrackType.Raw;
    header.writeUInt32BE(body.length, 4);
    header.writeUInt32BE(bits, 8);
    return body;
  });
  return Buffer.concat([headers, ...bodies]);
}

/** A plain ADF if that holds all there is. A track's length can be a game's key, so an unusual one must be kept. */
export function encodeAdf(disk: Disk): { bytes: Uint8Array; extended: boolean } {
  const written = disk.tracks.findLastIndex(({ data }) => data.some((byte) => byte !== 0)) + 1;
  const count = 2 * Math.max(FEWEST_CYLINDERS, Math.ceil(written / 2));
  const sectors = disk.tracks
    .slice(0, count)
    .flatMap((track, number) => (track.bits === STANDARD_TRACK_BITS && decodeTrack(number, track)) || []);
  if (sectors.length === count) return { bytes: Buffer.concat(sectors), extended: false };
  return { bytes: encodeExtended(disk.tracks.slice(0, Math.max(count, USUAL_TRACKS))), extended: true };
}
