import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { decode, variantOfOpcode } from '../../src/cpu/variants.ts';
import { boot, resultsOf } from '../machine/guest.ts';
import {
  counters,
  cpu,
  log,
  memory,
  registers,
  setStatusRegister,
  statusRegister,
  stepOnce,
} from './lone-processor.ts';

/** Runs one instruction from $1000, straight from the TypeScript source. */
function execute(words, { d0 = 0, d1 = 0, sr = 0x2700, level = 0 } = {}) {
  setStatusRegister(sr);
  registers.fill(0x8000).set([d0, d1]);
  memory.set(words, 0x800);
  Object.assign(cpu, { pc: 0x1002, nextOpcode: words[0], prefetched: words[1] ?? 0, lastInterruptLevel: 0 });
  Object.assign(counters, { cycles: 0, logged: 0 });
  stepOnce(level);
  const kinds = Array.from({ length: counters.logged }, (_, index) => log.subarray(6 * index));
  const bus = kinds.map(([, kind, code]) => (kind === 1 ? 'w' : (code & 3) === 2 ? 'p' : 'r')).join('');
  return { d0: registers[0], ccr: statusRegister() & 31, cycles: counters.cycles, bus };
}

const seeded = { seed: 68000, numRuns: 300 };
const [X, N, Z, V, C] = [16, 8, 4, 2, 1];

describe('the instruction table', () => {
  it('has the 45,815 legal opcodes of a 68000, and ILLEGAL', () => {
    expect(variantOfOpcode.filter((index) => index >= 0)).toHaveLength(45816);
  });

  it('has no byte access to an address register, and no write to a PC-relative place', () => {
    expect([0x1008, 0xd008, 0x35c0, 0x42ba].map(decode)).toEqual([
      undefined,
      undefined,
      undefined,
      undefined,
    ]);
  });
});

describe('timing', () => {
  // Totals from Motorola's user's manual. p is a prefetch, r a read and w a write.
  it.each([
    ['nop', [0x4e71], 4, 'p'],
    ['move.l (a0)+,-(a1)', [0x2318], 20, 'rrpww'],
    ['move.w (a0),$2000.l', [0x33d0, 0, 0x2000], 20, 'rpwpp'],
    ['clr.w (a0)', [0x4250], 12, 'rpw'],
    ['add.l d1,d0', [0xd081], 8, 'p'],
    ['jsr (a0)', [0x4e90], 16, 'pwwp'],
    ['bra.s', [0x6010], 10, 'pp'],
    ['movem.w (a0),d0-d1', [0x4c90, 3], 20, 'prrrp'],
    ['lsl.l #8,d0', [0xe188], 24, 'p'],
    ['trap #0', [0x4e40], 34, 'wwwrrpp'],
    ['reset', [0x4e70], 132, 'p'],
  ])('%s', (_, words, cycles, bus) => {
    expect(execute(words)).toMatchObject({ cycles, bus });
  });

  it('MULU takes 38 cycles and two for each one in its source', () => {
    expect([0, 0x0101, 0xffff].map((d1) => execute([0xc0c1], { d1 }).cycles)).toEqual([38, 42, 70]);
  });

  it('an interrupt takes 44 cycles, and level 7 comes through any mask', () => {
    expect(execute([0x4e71], { level: 7 }).cycles).toBe(44);
    expect(execute([0x4e71], { level: 6 }).cycles).toBe(4);
  });
});

describe('arithmetic', () => {
  it('ADD.L agrees with unbounded integers', () => {
    fc.assert(
      fc.property(fc.integer(), fc.integer(), (d0, d1) => {
        const sum = (d0 + d1) | 0;
        const flags = (sum < 0 ? N : 0) | (sum === 0 ? Z : 0) | (sum !== d0 + d1 ? V : 0);
        const carry = (d0 >>> 0) + (d1 >>> 0) >= 2 ** 32 ? X | C : 0;
        expect(execute([0xd081], { d0, d1 })).toMatchObject({ d0: sum, ccr: flags | carry });
      }),
      seeded,
    );
  });

  it('ABCD and SBCD count in decimal', () => {
    const bcd = (value) => parseInt(String(value), 16);
    fc.assert(
      fc.property(fc.nat(99), fc.nat(99), (a, b) => {
        const given = { d0: bcd(a), d1: bcd(b) };
        expect(execute([0xc101], given).d0).toBe(bcd((a + b) % 100));
        expect(execute([0x8101], given).d0).toBe(bcd((100 + a - b) % 100));
      }),
      seeded,
    );
  });

  it('DIVS gives quotient and remainder, or overflows and changes nothing', () => {
    const divisor = fc.integer({ min: -32768, max: 32767 }).filter(Boolean);
    fc.assert(
      fc.property(fc.integer(), divisor, (d0, d1) => {
        const quotient = Math.trunc(d0 / d1);
        const fits = quotient >= -32768 && quotient <= 32767;
        const { d0: result, ccr } = execute([0x81c1], { d0, d1 });
        expect([result, ccr & V]).toEqual(fits ? [((d0 % d1) << 16) | (quotient & 0xffff), 0] : [d0, V]);
      }),
      seeded,
    );
  });
});

describe('exceptions', () => {
  const logFrame = (words) => `handler: rept ${words}\n move.w (sp)+,(a5)+\n endr\n bra done`;

  it('an address error stacks the access, its address and the instruction', () => {
    const [access, high, low, opcode, status] = resultsOf(
      ' move.l #handler,$c\n lea $10001,a0\n tst.w (a0)',
      logFrame(5),
    );
    expect([access & 31, high, low, opcode, status >> 8]).toEqual([0b10101, 1, 1, 0x4a50, 0x27]);
  });

  it('a division by zero stacks the address of the next instruction', () => {
    const { runTo, peekWords, labels } = boot(' move.l #handler,$14\n divu #0,d0\nnext: nop', logFrame(3));
    runTo('done');
    expect(peekWords(0x4002, 2)).toEqual([labels.next >> 16, labels.next & 0xffff]);
  });

  it('user mode has its own stack, and may not write the status register', () => {
    const { machine, runTo, labels } = boot(
      ' move.l #done,$20\n lea $2000,a0\n move a0,usp\n move #0,sr\nuser: move #$2700,sr',
    );
    runTo('user');
    expect(machine.register('a7')).toBe(0x2000);
    runTo('done');
    expect([machine.register('a7'), machine.lastException]).toEqual([
      0x3000 - 6,
      { vector: 8, pc: labels.user },
    ]);
  });

  it('traces each instruction that began with the trace bit set', () => {
    const body =
      ' move.l #tracer,$24\n move #$a700,sr\n moveq #1,d0\n moveq #2,d0\n move #$2700,sr\n moveq #3,d0';
    expect(resultsOf(body, 'tracer: move.w d0,(a5)+\n rte')).toEqual([1, 2, 2]);
  });

  it('halts when an address error cannot be stacked, until a reset', () => {
    const { machine, runTo } = boot(' lea 1,sp\n rts');
    expect(machine.run({ untilFrame: 2 })).toBe('halted');
    machine.reset();
    expect(() => runTo('body')).not.toThrow();
  });

  it('runs a prefetched instruction even though it has been overwritten', () => {
    const { machine, pokeWords, runTo } = boot(' jsr $1000');
    // move.w #moveq 2,$1006.w; moveq #1,d0; rts
    pokeWords(0x1000, [0x31fc, 0x7002, 0x1006, 0x7001, 0x4e75]);
    runTo('done');
    expect([machine.register('d0'), machine.peek(0x1006, 2)]).toEqual([1, 0x7002]);
  });
});
