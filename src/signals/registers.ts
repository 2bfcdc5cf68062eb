/** The custom chips' registers, by offset from $DFF000. */

export const CUSTOM_BASE = 0xdff000;

// prettier-ignore
export enum Register {
  BLTDDAT = 0x000, DMACONR = 0x002, VPOSR = 0x004, VHPOSR = 0x006,
  DSKDATR = 0x008, JOY0DAT = 0x00a, JOY1DAT = 0x00c, CLXDAT = 0x00e,
  ADKCONR = 0x010, POT0DAT = 0x012, POT1DAT = 0x014, POTGOR = 0x016,
  SERDATR = 0x018, DSKBYTR = 0x01a, INTENAR = 0x01c, INTREQR = 0x01e,
  DSKPTH = 0x020, DSKPTL = 0x022, DSKLEN = 0x024, DSKDAT = 0x026,
  REFPTR = 0x028, VPOSW = 0x02a, VHPOSW = 0x02c, COPCON = 0x02e,
  SERDAT = 0x030, SERPER = 0x032, POTGO = 0x034, JOYTEST = 0x036,
  STREQU = 0x038, STRVBL = 0x03a, STRHOR = 0x03c, STRLONG = 0x03e,
  BLTCON0 = 0x040, BLTCON1 = 0x042, BLTAFWM = 0x044, BLTALWM = 0x046,
  BLTCPTH = 0x048, BLTCPTL = 0x04a, BLTBPTH = 0x04c, BLTBPTL = 0x04e,
  BLTAPTH = 0x050, BLTAPTL = 0x052, BLTDPTH = 0x054, BLTDPTL = 0x056, BLTSIZE = 0x058,
  BLTCON0L = 0x05a, BLTSIZV = 0x05c, BLTSIZH = 0x05e,
  BLTCMOD = 0x060, BLTBMOD = 0x062, BLTAMOD = 0x064, BLTDMOD = 0x066,
  BLTCDAT = 0x070, BLTBDAT = 0x072, BLTADAT = 0x074, DENISEID = 0x07c, DSKSYNC = 0x07e,
  COP1LCH = 0x080, COP1LCL = 0x082, COP2LCH = 0x084, COP2LCL = 0x086,
  COPJMP1 = 0x088, COPJMP2 = 0x08a, COPINS = 0x08c,
  DIWSTRT = 0x08e, DIWSTOP = 0x090, DDFSTRT = 0x092, DDFSTOP = 0x094,
  DMACON = 0x096, CLXCON = 0x098, INTENA = 0x09a, INTREQ = 0x09c, ADKCON = 0x09e,
  AUD0LCH = 0x0a0, AUD0LCL = 0x0a2, AUD0LEN = 0x0a4, AUD0PER = 0x0a6, AUD0VOL = 0x0a8, AUD0DAT = 0x0aa,
  BPL1PTH = 0x0e0, BPL1PTL = 0x0e2,
  BPLCON0 = 0x100, BPLCON1 = 0x102, BPLCON2 = 0x104, BPLCON3 = 0x106,
  BPL1MOD = 0x108, BPL2MOD = 0x10a, BPL1DAT = 0x110,
  SPR0PTH = 0x120, SPR0PTL = 0x122,
  SPR0POS = 0x140, SPR0CTL = 0x142, SPR0DATA = 0x144, SPR0DATB = 0x146,
  COLOR00 = 0x180,
  BEAMCON0 = 0x1dc, DIWHIGH = 0x1e4,
}

/** Registers that come in numbered sets, of which `Register` names the first: how many, and how far apart. */
const sets: [name: RegExp, count: number, stride: number][] = [
  [/^AUD0/, 4, 16],
  [/^BPL1PT/, 6, 4],
  [/^BPL1DAT/, 6, 2],
  [/^SPR0PT/, 8, 4],
  [/^SPR0/, 8, 8],
  [/^COLOR00/, 32, 2],
];

export interface CustomRegister {
  readonly name: string;
  readonly offset: number;
  /** Its place in its set, or 0. */
  readonly index: number;
  /** The first of its set, or itself. */
  readonly first: Register;
  /** No register can be both read and written. */
  readonly readable: boolean;
}

function withItsSet(name: string, first: Register): CustomRegister[] {
  const [, count, stride] = sets.find(([pattern]) => pattern.test(name)) ?? [name, 1, 0];
  return Array.from({ length: count }, (_, index) => ({
    name: name.replace(/\d+/, (digits) => String(Number(digits) + index).padStart(digits.length, '0')),
    offset: first + index * stride,
    index,
    first,
    readable: first <= Register.INTREQR || first === Register.DENISEID,
  }));
}

export const customRegisters: readonly CustomRegister[] = Object.entries(Register)
  .flatMap(([name, offset]) => (typeof offset === 'number' ? withItsSet(name, offset) : []))
  .sort((a, b) => a.offset - b.offset);

export type RegisterWriter = (offset: number, value: number) => void;

export enum Bplcon0 {
  ECSENA = 0x0001,
  ERSY = 0x0002,
  LACE = 0x0004,
  LPEN = 0x0008,
  DBLPF = 0x0400,
  HOMOD = 0x0800,
  HIRES = 0x8000,
}

export enum Bplcon2 {
  KILLEHB = 0x0200,
}

export enum Bplcon3 {
  BRDRBLNK = 0x0020,
}

/** DMACON's bits. */
export enum Channel {
  Audio0 = 0x001,
  Disk = 0x010,
  Sprites = 0x020,
  Blitter = 0x040,
  Copper = 0x080,
  Bitplanes = 0x100,
}
