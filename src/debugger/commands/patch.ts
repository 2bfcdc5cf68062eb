import { assemble } from '../../asm/assemble.ts';
import { AssemblyError } from '../../asm/diagnostics.ts';
import { hex } from '../../cpu/numbers.ts';
import { UserError } from '../../formats/errors.ts';
import { command } from '../language/command.ts';
import { codeAddress, text } from '../language/parameters.ts';
import { checkRam } from '../memory.ts';
import { cpuRegister, customRegister } from '../registers.ts';
import type { Session } from '../session.ts';
import { counted } from '../text.ts';
import { addressAfter, listing, listingLines } from '../views/listing.ts';

/** A whole name. What follows a `$` or a digit is part of a number, and a last `.w` is a size. */
const NAME = /"[^"]*"|'[^']*'|(?<![\w$.@])((?:\.?[a-z_])(?:[\w@$?]|\.(?![bwl]\b)\w)*)/gi;

/** `.loop` is that of the routine that is being patched. Unlike in other commands, a source's `COLOR00` is its own. */
function valueOfName({ machine, names }: Session, name: string, address: number): number | undefined {
  if (cpuRegister(machine, name)) return undefined;
  const routine = name.startsWith('.') ? (names.labelBefore(address)?.name.split('.')[0] ?? '') : '';
  return names.find(routine + name)?.value ?? customRegister(machine, name)?.address;
}

function assembleAt(session: Session, address: number, instruction: string): Uint8Array {
  const [operation, operands = ''] = instruction.split(/\s+(.*)/s);
  const resolved = operands.replace(NAME, (whole, name?: string) => {
    const value = name === undefined ? undefined : valueOfName(session, name, address);
    return value === undefined ? whole : String(value | 0);
  });
  const source = Buffer.from(` org ${address}\n ${operation} ${resolved}`);
  try {
    const { sections } = assemble('instruction', { readFile: () => source, listDirectory: () => [] });
    if (sections[0].size === 0) throw new UserError('that is no instruction');
    return sections[0].bytes;
  } catch (error) {
    throw error instanceof AssemblyError
      ? new UserError(error.diagnostics.at(0)?.message ?? error.message)
      : error;
  }
}

export const patchCommand = command({
  name: 'asm',
  usesNoFiles: true,
  parameters: [codeAddress, text('INSTRUCTION')],
  takesHash: true,
  summary: 'Assemble one instruction into RAM',
  details: "It is written as in a source, and may use the program's names. `dc.w` and the like work too.",
  example: 'asm main_loop move.w #$f00,COLOR00',
  run(session, address, instruction) {
    const bytes = assembleAt(session, address, instruction);
    const { length } = bytes;
    checkRam(session.machine, address, length);
    const end = address + length;
    const oldEnd =
      listing(session, address, 5)
        .map(addressAfter)
        .find((after) => after >= end) ?? end;
    session.machine.pokeBytes(address, bytes);
    const left =
      oldEnd > end ? [`${counted(oldEnd - end, 'byte')} of an old instruction remain at ${hex(end)}`] : [];
    return {
      data: { address, length, bytes: [...bytes] },
      lines: [...listing(session, address, 1).flatMap(listingLines), ...left],
    };
  },
});
