/** What Commodore's includes define, as far as the stand-in's and the chips' own tables have it. */
import { interruptNames } from '../signals/register-fields.ts';
import { CUSTOM_BASE, customRegisters, Register } from '../signals/registers.ts';
import { ENTRY_BYTES } from './layout.ts';
import { libraries } from './libraries/index.ts';
import { MemoryFlag, NodeType, Offset } from './structures.ts';

type Definition = readonly [name: string, value: number];

/** By bit number. */
const DMA_BITS =
  'AUD0 AUD1 AUD2 AUD3 DISK SPRITE BLITTER COPPER RASTER MASTER BLITHOG - - BLTNZERO BLTDONE SETCLR';
const CIA_BITS = 'OVERLAY LED DSKCHANGE DSKPROT DSKTRACK0 DSKRDY GAMEPORT0 GAMEPORT1';
const DRIVE_BITS = 'DSKSTEP DSKDIREC DSKSIDE DSKSEL0 DSKSEL1 DSKSEL2 DSKSEL3 DSKMOTOR';
const CIA_REGISTERS = 'pra prb ddra ddrb talo tahi tblo tbhi todlow todmid todhi - sdr icr cra crb';
const CIA_STRIDE = 0x100;
/** These fields are the stand-in's own. */
const PRIVATE_FIELD = /^(cia_|sl_|gb_ShownList)/;

/** Of two functions with one name, such as exec's AbortIO and a device's, the earlier library's counts. */
function libraryOffsets(): Definition[] {
  return libraries
    .filter(({ key }) => key !== 'resload')
    .toReversed()
    .flatMap(({ functions }) =>
      functions.map((name, index): Definition => [`_LVO${name}`, -ENTRY_BYTES * (index + 1)]),
    );
}

/** A pointer also goes by its name without the H, and a set of registers by a name without a number. */
function chipRegisters(): Definition[] {
  const { AUD0LCH, BPL1PTH, BPL1DAT, SPR0PTH, SPR0POS, COLOR00, POTGOR } = Register;
  return [
    ...customRegisters.map(({ name, offset }): Definition => [name.toLowerCase(), offset]),
    ...customRegisters.flatMap(({ name, offset }): Definition[] =>
      /(PT|LC)H$/.test(name) ? [[name.slice(0, -1).toLowerCase(), offset]] : [],
    ),
    ...[0, 1, 2, 3].map((channel): Definition => [`aud${channel}`, AUD0LCH + 16 * channel]),
    ...Object.entries({
      aud: AUD0LCH,
      bplpt: BPL1PTH,
      bpldat: BPL1DAT,
      sprpt: SPR0PTH,
      spr: SPR0POS,
      color: COLOR00,
      potinp: POTGOR,
    }),
    ...Object.entries({ ac_ptr: 0, ac_len: 4, ac_per: 6, ac_vol: 8, ac_dat: 10, ac_SIZEOF: 16 }),
    ...Object.entries({ sd_pos: 0, sd_ctl: 2, sd_dataa: 4, sd_datab: 6, sd_SIZEOF: 8 }),
    ...CIA_REGISTERS.split(' ').map((name, index): Definition => [`cia${name}`, index * CIA_STRIDE]),
  ];
}

const bits = (prefix: string, names: readonly string[]) =>
  names.flatMap((name, bit): Definition[] => [
    [`${prefix}B_${name}`, bit],
    [`${prefix}F_${name}`, 1 << bit],
  ]);

const prefixed = (prefix: string, table: Record<string, number>) =>
  Object.entries(table).map(([name, value]): Definition => [prefix + name.toUpperCase(), value]);

function definitions(): Definition[] {
  const interrupts = interruptNames.map((name) =>
    name === 'SOFT' ? 'SOFTINT' : name === 'DSKSYN' ? 'DSKSYNC' : name,
  );
  return [
    ...libraryOffsets(),
    ...chipRegisters(),
    ...Object.entries({ _custom: CUSTOM_BASE, _ciaa: 0xbfe001, _ciab: 0xbfd000, _AbsExecBase: 4 }),
    ...bits('DMA', DMA_BITS.split(' ')),
    ...Object.entries({
      DMAF_AUDIO: 0x00f,
      DMAF_ALL: 0x1ff,
      MEMF_ANY: 0,
      MODE_READWRITE: 1004,
      MODE_OLDFILE: 1005,
      MODE_NEWFILE: 1006,
    }),
    ...bits('INT', [...interrupts, 'INTEN', 'SETCLR']),
    ...bits('CIA', CIA_BITS.split(' ')),
    ...bits('CIA', DRIVE_BITS.split(' ')),
    ...prefixed('MEMF_', MemoryFlag),
    ...prefixed('NT_', NodeType),
    ...Object.entries(Offset).filter(([name]) => !PRIVATE_FIELD.test(name)),
  ];
}

let known: ReadonlyMap<string, Definition> | undefined;

/** Finds a name in any letter case, and gives it as the includes spell it. */
export function includedName(name: string): Definition | undefined {
  known ??= new Map(definitions().map((definition) => [definition[0].toLowerCase(), definition]));
  return known.get(name.toLowerCase());
}
