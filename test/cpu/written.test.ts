import { expect, test } from 'vitest';
import { CpuRegister, registersWrittenBy } from '../../src/cpu/written.ts';

const FLAGS = 1 << CpuRegister.Flags;
const STACKS = (1 << CpuRegister.UserStack) | (1 << CpuRegister.SupervisorStack);

test.each([
  ['move.w (a1)+,d3', [0x3619], 0x0208],
  ['movem.l d0-d7,-(a2)', [0x48e2, 0xff00], 0x0400],
  ['movem.l (sp)+,d1/a5', [0x4cdf, 0x2002], 0x2002 | STACKS],
  ['exg d1,a4', [0xc38c], 0x1002],
  ['link a5,#0', [0x4e55, 0], 0x2000 | STACKS],
  ['unlk a6', [0x4e5e], 0x4000 | STACKS],
  ['dbf d7', [0x51cf, 0xfffe], 0x0080],
])('%s may write only its own registers', (_, [opcode, next = 0xffff], registers) =>
  expect(registersWrittenBy(opcode, next)).toBe(registers | FLAGS),
);
