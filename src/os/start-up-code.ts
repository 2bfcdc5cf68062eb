/** The start-up code of two early compilers, which counts on more than the shell promises. */

const words = (hex: string) => Buffer.from(hex.replaceAll(' ', ''), 'hex');

/** `movea.l $164(a2),a4`, `moveq #12,d0` and `jsr (a5)`: a call through the global vector. */
const BCPL_START = words('286a 0164 700c 4e95');
/** `movem.l d1-d6/a0-a6,-(sp)` */
const SAVES_REGISTERS = words('48e7 7efe');
/** `move.l sp,d0` and `sub.l 4(sp),d0` */
const FINDS_STACK_BOTTOM = words('200f 90af 0004');
const START_UP_BYTES = 512;

const frontOf = (code: Uint8Array) => Buffer.from(code.subarray(0, START_UP_BYTES));

/** As most commands of Workbench 1.3 are. `code` is the first hunk's. */
export const isBcpl = (code: Uint8Array) => frontOf(code).indexOf(BCPL_START) === 0;

/** Lattice C 5 reads 4(sp) after it has saved the registers, and so gets d2. Every Kickstart has the size there too. */
export const takesStackSizeFromD2 = (code: Uint8Array) =>
  frontOf(code).indexOf(SAVES_REGISTERS) === 0 && frontOf(code).includes(FINDS_STACK_BOTTOM);
