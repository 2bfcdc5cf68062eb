/** The RAM that a slave asks for, and where the slave goes. */
import { UserError } from '../../../base/errors.ts';
import { relocate, type Program } from '../../../formats/programs/program.ts';
import type { Slave } from '../../../formats/programs/slave.ts';
import { chipSizes, completeSizes, fastSizes, type RamSizes } from '../../../machine/ram-sizes.ts';
import { ramRanges, type PlacedProgram } from '../../placement.ts';

const PAGE_BYTES = 0x1000;
const USER_STACK_GAP = 0x400;

const inPages = (bytes: number) => Math.ceil(bytes / PAGE_BYTES) * PAGE_BYTES;
const inKb = (bytes: number) => Math.ceil(bytes / 1024);
const enough = (choices: number[], bytes: number) =>
  choices.find((kb) => kb >= inKb(bytes)) ?? Math.max(...choices);

/** The slave and its expansion memory get fast RAM, as on the machines that WHDLoad is used on. */
function sizesFor({ baseBytes }: Slave, otherBytes: number, given: Partial<RamSizes>): RamSizes {
  return completeSizes(given, {
    chipKb: enough(chipSizes, baseBytes),
    fastKb: enough(fastSizes, otherBytes),
  });
}

/** `free` is the game's memory: its base memory, and then its expansion memory if it has any. There is no OS. */
export function placeSlave(program: Program, slave: Slave, given: Partial<RamSizes>): PlacedProgram {
  const { baseBytes, expansionBytes } = slave;
  if (program.sections.length > 1 || program.sections[0].origin !== undefined)
    throw new UserError('a WHDLoad slave must be one section, with no org');
  const slaveBytes = program.sections[0].size;
  const sizes = sizesFor(slave, inPages(expansionBytes) + inPages(slaveBytes), given);
  const [chip, ...others] = ramRanges(sizes);
  if (baseBytes > chip.end)
    throw new UserError(`needs ${inKb(baseBytes)} KiB of chip RAM, and there are ${sizes.chipKb}`);

  const rooms = [...others, { ...chip, start: inPages(baseBytes) }];
  const take = (bytes: number) => {
    const room = rooms.find(({ start, end }) => end - start >= inPages(bytes));
    if (!room) return undefined;
    const taken = { bank: room.bank, start: room.start, end: room.start + bytes };
    rooms[rooms.indexOf(room)] = { ...room, start: inPages(taken.end) };
    return taken;
  };
  const expansion = expansionBytes > 0 ? take(expansionBytes) : undefined;
  if (expansionBytes > 0 && !expansion && !slave.isExpansionOptional)
    throw new UserError(
      `needs ${inKb(expansionBytes)} KiB of expansion memory in one piece, and there is less`,
    );
  const own = take(slaveBytes);
  if (!own) throw new UserError("there is no RAM for the slave beside its game's");
  return {
    ...relocate(program, () => own.start),
    entry: own.start + slave.entry,
    sizes,
    hunks: [own],
    systemBlock: 0,
    systemChipBlock: 0,
    supervisorStack: { start: baseBytes - USER_STACK_GAP, end: baseBytes },
    userStack: { start: baseBytes - 2 * USER_STACK_GAP, end: baseBytes - USER_STACK_GAP },
    free: [{ ...chip, end: baseBytes }, ...(expansion ? [expansion] : [])],
  };
}
