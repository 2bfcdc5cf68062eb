/** Work on what the slave has loaded: checking, unpacking and relocating it. */
import { attempt } from '../../../base/errors.ts';
import { hex } from '../../../base/numbers.ts';
import { crc16 } from '../../../formats/archives/checksums.ts';
import { PACKED_HEADER_BYTES, packedSizes, unpack } from '../../../formats/packers/index.ts';
import { decodeHunk, isHunkFile } from '../../../formats/programs/hunk-reader.ts';
import { relocate, type Program } from '../../../formats/programs/program.ts';
import { ADDRESS_MASK } from '../../../machine/regions.ts';
import { CallError } from '../../call-error.ts';
import { ramRanges, SEGMENT_HEADER_BYTES } from '../../placement.ts';
import { toBptr } from '../../structures.ts';
import type { LibraryCall, Part, System } from '../../system.ts';
import { tagItems } from '../utility/tags.ts';
import { takeTime } from './settings.ts';

const RelocateTag = { chip: 0x88100000, fast: 0x88100001, align: 0x88100002, loadSeg: 0x88100003 };

/** Undefined for bytes that are not packed. `subject` names them if they are damaged. */
export function unpacked(system: System, bytes: Uint8Array, subject: string): Uint8Array | undefined {
  const result = attempt(() => unpack(bytes));
  if (result instanceof Error) throw new CallError(`could not unpack ${subject}: ${result.message}`);
  if (result) takeTime(system, 'unpacking', result.length);
  return result;
}

const decrunch: LibraryCall = (system, { a0: source, a1: destination }) => {
  const sizes = packedSizes(system.bytes(source, PACKED_HEADER_BYTES));
  const bytes = sizes && unpacked(system, system.bytes(source, sizes.packed), `what is at ${hex(source)}`);
  if (bytes) system.setBytes(destination, bytes);
  return bytes?.length ?? 0;
};

/** Nothing says how long the file is, so it is read from all the RAM that follows. */
function executableAt({ machine }: System, pointer: number): Program {
  const address = pointer & ADDRESS_MASK;
  const ram = ramRanges(machine.config).find(({ start, end }) => address >= start && address < end);
  const bytes = machine.peekBytes(address, ram ? ram.end - address : 0);
  if (!isHunkFile(bytes)) throw new CallError(`found no executable at ${hex(address)}`);
  const program = attempt(() => decodeHunk(bytes));
  if (program instanceof Error)
    throw new CallError(`found an executable at ${hex(address)} that ${program.message}`);
  return program;
}

/** The hunks follow each other from the file's own address, except those for which a tag gives another. */
const relocateInPlace: LibraryCall = (system, { a0: address, a1: tagList }) => {
  const program = executableAt(system, address);
  const tags = new Map(Array.from(tagItems(system, tagList), (item) => [item.tag, item]));
  const alignment = Math.max(1, tags.get(RelocateTag.align)?.data ?? 1);
  const header = tags.get(RelocateTag.loadSeg)?.data ? SEGMENT_HEADER_BYTES : 0;
  const main = { start: address, used: 0 };
  const areas = (['chip', 'fast'] as const).flatMap((memory) => {
    const tag = tags.get(RelocateTag[memory]);
    return tag ? [{ memory, tag, start: tag.data, used: 0 }] : [];
  });
  const blocks = program.sections.map(({ memory, size }) => {
    const area = areas.find((each) => each.memory === memory) ?? main;
    const block = { start: area.start + area.used, size: header + Math.ceil(size / alignment) * alignment };
    area.used += block.size;
    return block;
  });
  relocate(program, (_, index) => blocks[index].start + header).segments.forEach((segment, index) => {
    const { start, size } = blocks[index];
    const next = blocks.at(index + 1);
    system.setBytes(segment.address, segment.bytes);
    if (header) system.setLongs(start, [0, size], [4, next ? toBptr(next.start + 4) : 0]);
  });
  for (const { tag, used } of areas) system.setLong(tag.address + 4, used);
  return main.used;
};

export const memory: Part = {
  calls: {
    CRC16(system, { d0, a0 }) {
      takeTime(system, 'crc', d0);
      return crc16(system.bytes(a0, d0));
    },
    Decrunch: decrunch,
    Relocate: relocateInPlace,
    Delta() {
      throw new CallError(
        'is not served: the slave has a WDelta patch to turn these files into another version',
      );
    },
  },
};
