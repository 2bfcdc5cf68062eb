/** Every opcode through both disassemblers. Their texts are brought to one notation, from the texts alone. */
import fs from 'node:fs';
import { disassemble, type Disassembly } from '../../../src/cpu/disassembler.ts';
import { seededNumbers, withExtensions } from '../../asm/helpers.ts';
import { binutil, inScratchFolder, Tally } from './tools.ts';

/** The NOPs after each case bring objdump back into step, whatever it made of the extension words. */
const SLOT_BYTES = 24;
const NOP = '4e71';

const random = seededNumbers(68000);
const extensionWords = [() => 0, () => 0xffff, () => 0x8080, () => 0x7f7f, random, random, random];

function objdump(image: Buffer): Map<number, Disassembly> {
  const listing = inScratchFolder((file) => {
    fs.writeFileSync(file('image'), image);
    return binutil('objdump', '-Dz', '-b', 'binary', '-m', 'm68k:68000', '--insn-width=24', file('image'));
  });
  const found = new Map<number, Disassembly>();
  for (const [, at, words, mnemonic, operands] of listing.matchAll(/^ *(\w+):\t([\w ]+)\t(\S+) ?(.*)$/gm)) {
    const address = parseInt(at, 16);
    if (address % SLOT_BYTES > 0) continue;
    found.set(address, { mnemonic, operands, length: words.replaceAll(' ', '').length / 2 });
  }
  return found;
}

const signed = (hex: string) => String(BigInt.asIntN(32, BigInt(`0x${hex}`)));

/** `%a0@(4,%d0:w)` becomes `4(a0,d0.w)`. objdump writes an index's displacement in hex, and a plain one in decimal. */
const fromMit = (operands: string) =>
  operands
    .replaceAll('%fp', '%a6')
    .replaceAll('%', '')
    .replace(/0x(\w+)/g, (_, hex) => signed(hex))
    .replace(/(a\d|sp)@\((\w+),/g, (_, base, hex) => `${base}@(${signed(hex)},`)
    .replace(/(\w+)@\(([-\d]+)(?:,(\w+):(\w))?\)/g, (_, base, offset, index, size) =>
      index ? `${offset}(${base},${index}.${size})` : `${offset}(${base})`,
    )
    .replace(/(\w+)@-/g, '-($1)')
    .replace(/(\w+)@/g, '($1)');

/** objdump has no mark for a short address: the length shows it. */
const fromMotorola = (operands: string) =>
  operands.replace(/\$(\w+)(\.w)?|\b(\d)\.w/g, (_, hex, __, digit) => digit ?? signed(hex));

const REGISTERS = [...'da'].flatMap((bank) => [...'01234567'].map((digit) => bank + digit));

/** Spells register ranges out, and cuts a constant to the bits that count, since objdump shows those as signed. */
function plain(operands: string, mnemonic: string): string {
  const isByte = /\.b$|^b(tst|chg|clr|set)$/.test(mnemonic);
  const bits = isByte ? 8 : /\.w$|^stop$/.test(mnemonic) ? 16 : 32;
  return operands
    .replaceAll('sp', 'a7')
    .replace(/([da]\d)-([da]\d)/g, (_, first, last) =>
      REGISTERS.slice(REGISTERS.indexOf(first), REGISTERS.indexOf(last) + 1).join('/'),
    )
    .replace(/#(-?\d+)/, (_, number) => `#${BigInt.asUintN(bits, BigInt(number))}`);
}

/** objdump joins the size to the name, and has none where these have only one, or one where LINK has only one. */
const mitName = (mnemonic: string) =>
  mnemonic
    .replace(/^(nbcd|abcd|sbcd|tas)\.b$/, '$1')
    .replace(/^link$/, 'linkw')
    .replace('.', '');

function agree(ours: Disassembly, theirs: Disassembly): boolean {
  if (ours.mnemonic === 'dc.w') return theirs.mnemonic === '.short';
  return (
    ours.length === theirs.length &&
    mitName(ours.mnemonic) === theirs.mnemonic &&
    plain(fromMotorola(ours.operands), ours.mnemonic) === plain(fromMit(theirs.operands), ours.mnemonic)
  );
}

/** Each is a word that objdump takes for an instruction and a 68000 does not. */
function reasonFor(opcode: number, ours: Disassembly, theirs: Disassembly): string | undefined {
  if (ours.mnemonic !== 'dc.w') return undefined;
  if (opcode >= 0xf000)
    return 'objdump shows coprocessor instructions, where a 68000 takes the line F exception';
  if (opcode === 0x4afd && theirs.mnemonic === 'swbegl')
    return "$4afd is a Unix assembler's table marker, not an instruction";
  if ((opcode & 0xf1f8) === 0x5108 && theirs.mnemonic === 'subqb') {
    return 'objdump allows subq.b on an address register, which has no byte operations';
  }
  return undefined;
}

export function checkDisassembler(): Tally {
  const tally = new Tally(`objdump, 65536 opcodes with ${extensionWords.length} sets of extension words`);
  for (const word of extensionWords) {
    const image = Buffer.alloc(0x10000 * SLOT_BYTES, NOP, 'hex');
    for (let opcode = 0; opcode <= 0xffff; opcode++) {
      withExtensions(opcode, word).forEach((each, index) =>
        image.writeUint16BE(each, opcode * SLOT_BYTES + index * 2),
      );
    }
    const listing = objdump(image);
    for (let opcode = 0; opcode <= 0xffff; opcode++) {
      const address = opcode * SLOT_BYTES;
      const ours = disassemble(address, (at) => image.readUint16BE(at));
      const theirs = listing.get(address) ?? { mnemonic: 'nothing', operands: '', length: 0 };
      if (agree(ours, theirs)) {
        tally.same++;
        continue;
      }
      const [a, b] = [ours, theirs].map(
        ({ mnemonic, operands, length }) => `${mnemonic} ${operands} [${length}]`,
      );
      tally.differ(
        `${image.toString('hex', address, address + 10)}: ${a}, objdump ${b}`,
        reasonFor(opcode, ours, theirs),
      );
    }
  }
  return tally;
}
