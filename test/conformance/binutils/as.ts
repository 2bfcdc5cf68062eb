/** One source through both assemblers, compared line by line. GNU as reads Motorola syntax in its MRI mode. */
import fs from 'node:fs';
import { isBranch, Mode, Size } from '../../../src/cpu/operands.ts';
import { decode, variants, type Variant } from '../../../src/cpu/variants.ts';
import { build, hex, seededNumbers } from '../../asm/helpers.ts';
import { binutil, inScratchFolder, Tally } from './tools.ts';

const CASES_PER_VARIANT = 8;
const EXPRESSIONS = 2000;

const random = seededNumbers(500);
const between = (low: number, high: number) => low + (random() % (high - low + 1));
const pick = <T>(...choices: T[]) => choices[random() % choices.length];
const number = (value: number) =>
  (value < 0 ? '-' : '') +
  pick(`${Math.abs(value)}`, `$${Math.abs(value).toString(16)}`, `%${Math.abs(value).toString(2)}`);

/** Never so near zero that GNU as, which optimises, would choose a shorter form. */
const sizeable = (least: number, most: number) => number(pick(-1, 1) * between(least, most));

function registerList(): string {
  const range = (bank: string) => `${bank}${between(0, 3)}-${bank}${between(4, 7)}`;
  return pick(range('d'), `${range('d')}/a${between(0, 7)}`, `d${between(0, 7)}/${range('a')}`, 'd5');
}

function operand({ size, operation }: Variant, mode: Mode, label: string): string {
  const [data, address] = [`d${between(0, 7)}`, pick(`a${between(0, 7)}`, `A${between(0, 7)}`, 'sp')];
  const index = pick(data, `a${between(0, 7)}`) + pick('.w', '.l');
  const indirect = (offset: string, registers: string) =>
    pick(`${offset}(${registers})`, `(${offset},${registers})`);
  const immediates = { [Size.Word]: sizeable(9, 0x7fff), [Size.Long]: sizeable(0x10000, 0x7fffffff) };
  return {
    [Mode.DataRegister]: data,
    [Mode.AddressRegister]: address,
    [Mode.Indirect]: `(${address})`,
    [Mode.PostIncrement]: `(${address})+`,
    [Mode.PreDecrement]: `-(${address})`,
    [Mode.Displacement]: indirect(sizeable(1, 0x7fff), address),
    [Mode.Indexed]: indirect(sizeable(1, 0x7f), `${address},${index}`),
    [Mode.AbsoluteShort]: `${between(0, 0x7fff)}.w`,
    [Mode.AbsoluteLong]: number(between(0x10000, 0xffffff)),
    [Mode.PcDisplacement]: indirect(`${label}+${between(0, 30000)}`, 'pc'),
    [Mode.PcIndexed]: indirect(`${label}-${between(0, 100)}`, `pc,${index}`),
    [Mode.Immediate]: '#' + (immediates[size] ?? sizeable(9, 0x7f)),
    [Mode.ImmediateWord]: '#' + (operation[0] === 'b' ? between(0, 7) : sizeable(0, 0x7fff)),
    [Mode.Quick]: `#${between(1, 8)}`,
    [Mode.QuickByte]: `#${sizeable(0, 0x7f)}`,
    [Mode.TrapNumber]: `#${between(0, 15)}`,
    [Mode.ShortBranch]: `${label}${pick('-', '+')}${2 * between(2, 60)}`,
    [Mode.WordBranch]: `${label}${pick('-', '+')}${2 * between(2, 16000)}`,
    [Mode.RegisterList]: registerList(),
    [Mode.StatusRegister]: 'sr',
    [Mode.ConditionCodes]: 'ccr',
    [Mode.UserStackPointer]: 'usp',
  }[mode];
}

function instruction(variant: Variant, label: string): string {
  const { mnemonic, size, operands } = variant;
  const isShort = size === Size.Byte && isBranch(operands[0].mode);
  // GNU as takes no size on abcd.
  const suffix = isShort ? '.s' : mnemonic === 'abcd' ? '' : ['', '.b', '.w', '', '.l'][size];
  return `${label} ${mnemonic}${suffix} ${operands.map(({ mode }) => operand(variant, mode, label)).join()}`;
}

/**
 * GNU as calculates in 64 bits, so terms stay small and only what cannot be negative is shifted right. It also ranks
 * the bitwise operators alike, where vasm and this assembler put `&` first, so an expression keeps to one of them.
 */
function expression(depth: number, bitwise: string): string {
  if (depth === 0)
    return pick(
      number(between(1, 12)),
      `(${between(0, 99)}>>${between(0, 3)})`,
      `(${between(0, 3)}<<1)`,
      'FIVE',
      '@11',
    );
  const [a, b] = [expression(depth - 1, bitwise), expression(depth - 1, bitwise)];
  const divided = `(${a})/(${between(1, 9)})`;
  const shifted = `(${between(1, 5)}${pick('+', '*', bitwise)}${between(1, 5)}<<${between(0, 1)})`;
  return pick(
    a + pick('+', '-', '*', bitwise) + b,
    `(${a}${pick('+', '-', bitwise)}${b})`,
    `(-${a})`,
    `(~${a})`,
    `(${divided})`,
    shifted,
  );
}

const DIRECTIVES = `
FIVE equ 5
first dc.b 1,-1,255,'text','it''s',0
 even
 dc.w 1,-32768,$ffff,last-first,LATER*2
 dc.l $deadbeef,-1,1<2,2<1,2<>2,3>=3
 dcb.b 3,$55
 ds.b 5
 dcb.w 2,$1234
 dcb.l 2,-2
 ds.l 1
pair macro
 dc.w \\1,\\2,NARG
here\\@ bra.s here\\@
 endm
 pair 1,2
 pair FIVE+1,last-first
square set 0
 rept 4
 dc.w square*square
square set square+1
 endr
 ifne FIVE-5
 dc.w 1
 else
 dc.w 2
 endc
 ifgt FIVE
 ifc 'a','a'
 dc.w 3
 endc
 endc
 iflt FIVE
 dc.w 4
 endc
 move.l d0,a0
 add.w d0,a1
 sub.l (a0),a1
 cmp.w a0,a1
 add.w #$1234,(a0)
 and.w #$1234,sr
 eor.b #$12,d0
 cmp.b (a0)+,(a1)+
 move d0,d1
 exg a0,d1
 dbra d0,first
 bhs.w first
 blo.w last
 nop
last
LATER equ 21`.split('\n');

function gnuAs(source: string): Buffer {
  return inScratchFolder((file) => {
    fs.writeFileSync(file('in.s'), source);
    binutil('as', '--mri', '-m68000', '-o', file('out.o'), file('in.s'));
    binutil('objcopy', '-O', 'binary', '-j', '.text', file('out.o'), file('out.bin'));
    return fs.readFileSync(file('out.bin'));
  });
}

/** Where two encodings mean the same, this assembler takes vasm's. */
function reasonFor(ours: Buffer, theirs: Buffer): string | undefined {
  const [mine, other] = [ours, theirs].map((bytes) =>
    bytes.length >= 4 ? decode(bytes.readUint16BE(0)) : undefined,
  );
  const position = mine?.operands.findIndex(({ mode }) => mode === Mode.Immediate) ?? -1;
  if (position < 0 || !other) return undefined;
  const expected = Buffer.from(ours);
  if (mine.size <= Size.Byte && ours[3] >= 0x80) expected[2] = 0xff;
  if (other.operation === `${mine.operation}i` && other.size === mine.size) {
    expected.writeUint16BE(other.opcode | ((ours[0] >> 1) & 7));
    const isSame = other.operands[1].mode === Mode.DataRegister && expected.equals(theirs);
    return isSame
      ? 'GNU as turns add, sub, cmp, and and or of #n into a data register into addi and so on'
      : undefined;
  }
  return expected.equals(theirs)
    ? 'GNU as extends the sign of a byte immediate into the unused high byte'
    : undefined;
}

export function checkAssembler(): Tally {
  const tally = new Tally(
    `GNU as, ${variants.length} variants ${CASES_PER_VARIANT} times, directives and expressions`,
  );
  const lines = [
    ...DIRECTIVES,
    ...Array.from({ length: EXPRESSIONS }, () => ` dc.l ${expression(3, pick('&', '!', '^'))}`),
    ...variants
      .flatMap((variant) => Array<Variant>(CASES_PER_VARIANT).fill(variant))
      .map((variant, index) => instruction(variant, `at${index}`)),
  ];
  const source = lines.join('\n') + '\n';
  const program = build(source);
  const [ours, theirs] = [Buffer.from(program.sections[0].bytes), gnuAs(source)];
  if (ours.length !== theirs.length)
    tally.differ(`${ours.length} bytes in all, GNU as ${theirs.length}`, undefined);
  for (const { line, offset, size } of program.lines) {
    const [a, b] = [ours, theirs].map((bytes) => bytes.subarray(offset, offset + size));
    if (a.equals(b)) tally.same++;
    else
      tally.differ(
        `${lines[line - 1]}: ${hex(a)}, GNU as ${hex(b)}`,
        / dc/.test(lines[line - 1]) ? undefined : reasonFor(a, b),
      );
  }
  return tally;
}
