/** The named bits of the registers, as the Hardware Reference Manual has them. */
import { Register } from './registers.ts';

/** From the highest bit down. `NAME:N` is a field of N bits, and `-` has no name. */
export type BitLayout = string;

const dma = '- BBUSY BZERO -:2 BLTPRI DMAEN BPLEN COPEN BLTEN SPREN DSKEN AUD3EN AUD2EN AUD1EN AUD0EN';
const interrupts = 'EXTER DSKSYN RBF AUD3 AUD2 AUD1 AUD0 BLIT VERTB COPER PORTS SOFT DSKBLK TBE';
/** By bit number. */
export const interruptNames = interrupts.split(' ').reverse();
const audioAndDisk =
  '- PRECOMP:2 MFMPREC UARTBRK WORDSYNC MSBSYNC FAST USE3PN USE2P3 USE1P2 USE0P1 USE3VN USE2V3 USE1V2 USE0V1';
const settable = (layout: BitLayout) => layout.replace('-', 'SET');
const [place, counters] = ['V:8 H:8', 'Y:8 X:8'];

export const customLayouts: Partial<Record<Register, BitLayout>> = {
  [Register.DMACONR]: dma,
  [Register.DMACON]: settable(dma),
  [Register.INTENAR]: `- INTEN ${interrupts}`,
  [Register.INTENA]: `SET INTEN ${interrupts}`,
  [Register.INTREQR]: `-:2 ${interrupts}`,
  [Register.INTREQ]: `SET - ${interrupts}`,
  [Register.ADKCONR]: audioAndDisk,
  [Register.ADKCON]: settable(audioAndDisk),
  [Register.VPOSR]: 'LOF ID:7 -:7 V8',
  [Register.VHPOSR]: place,
  [Register.JOY0DAT]: counters,
  [Register.JOY1DAT]: counters,
  [Register.POT0DAT]: counters,
  [Register.POT1DAT]: counters,
  [Register.POTGOR]: '- DATRY - DATRX - DATLY - DATLX -:8',
  [Register.POTGO]: 'OUTRY DATRY OUTRX DATRX OUTLY DATLY OUTLX DATLX -:7 START',
  [Register.CLXDAT]: '- S4S6 S2S6 S2S4 S0S6 S0S4 S0S2 PF2S6 PF2S4 PF2S2 PF2S0 PF1S6 PF1S4 PF1S2 PF1S0 PF1PF2',
  [Register.CLXCON]: 'ENSP7 ENSP5 ENSP3 ENSP1 ENBP:6 MVBP:6',
  [Register.SERDATR]: 'OVRUN RBF TBE TSRE RXD - STP DB:9',
  [Register.SERPER]: 'LONG RATE:15',
  [Register.DSKBYTR]: 'DSKBYT DMAON DISKWRITE WORDEQUAL -:4 DATA:8',
  [Register.DSKLEN]: 'DMAEN WRITE LENGTH:14',
  [Register.COPCON]: '-:14 CDANG -',
  [Register.BLTCON0]: 'ASH:4 USEA USEB USEC USED LF:8',
  [Register.BLTCON1]: 'BSH:4 -:7 EFE IFE FCI DESC LINE',
  [Register.BLTSIZE]: 'HEIGHT:10 WIDTH:6',
  [Register.BLTCON0L]: '-:8 LF:8',
  [Register.BLTSIZV]: '- HEIGHT:15',
  [Register.BLTSIZH]: '-:5 WIDTH:11',
  [Register.DIWSTRT]: place,
  [Register.DIWSTOP]: place,
  [Register.DIWHIGH]: '-:2 STOPH8 -:2 STOPV:3 -:2 STARTH8 -:2 STARTV:3',
  [Register.BEAMCON0]: '-:8 VARBEAMEN - PAL -:5',
  [Register.BPLCON0]: 'HIRES BPU:3 HOMOD DBLPF COLOR GAUD -:4 LPEN LACE ERSY ECSENA',
  [Register.BPLCON1]: '-:8 PF2H:4 PF1H:4',
  [Register.BPLCON2]: '-:6 KILLEHB -:2 PF2PRI PF2P:3 PF1P:3',
  [Register.BPLCON3]: '-:10 BRDRBLNK BRDNTRAN -:4',
  [Register.SPR0POS]: 'SV:8 SH:8',
  [Register.SPR0CTL]: 'EV:8 ATT -:4 SV8 EV8 SH0',
};

/** BLTCON1 while its LINE bit is set. */
export const LINE_MODE_LAYOUT = 'BSH:4 -:5 SIGN - SUD SUL AUL SING LINE';

/** What the ports of CIA A and of CIA B are wired to. A slash marks a line that is active when low. */
export const ciaPortLayouts = [
  { PRA: '/FIR1 /FIR0 /RDY /TK0 /WPRO /CHNG /LED OVL' },
  { PRA: '/DTR /RTS /CD /CTS /DSR SEL POUT BUSY', PRB: '/MTR /SEL3 /SEL2 /SEL1 /SEL0 /SIDE DIR /STEP' },
];

export const ciaLayouts = {
  ICR: 'IR -:2 FLG SP ALRM TB TA',
  CRA: '- SPMODE INMODE LOAD RUNMODE OUTMODE PBON START',
  CRB: 'ALARM INMODE:2 LOAD RUNMODE OUTMODE PBON START',
};

export interface BitField {
  readonly name: string;
  readonly width: number;
  readonly value: number;
}

export function fieldsOf(layout: BitLayout, value: number): BitField[] {
  const fields = [];
  for (const field of layout.split(' ').reverse()) {
    const [name, width = 1] = field.split(':');
    if (name !== '-')
      fields.unshift({ name, width: Number(width), value: value & ((1 << Number(width)) - 1) });
    value >>= Number(width);
  }
  return fields;
}
