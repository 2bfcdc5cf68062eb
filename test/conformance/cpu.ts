/** Usage: npm run conformance:cpu -- DIR [NAME...]. Runs the compiled 68000 on every vector file in DIR. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { compile } from '../../src/build/compile.ts';
import { instantiate } from '../../src/core/instance.ts';
import type * as LoneProcessor from '../cpu/lone-processor.ts';
import { readVectors, type CpuState, type Vector } from './cpu-vectors.ts';

const [directory, ...only] = process.argv.slice(2);
const { binary, layout } = await compile('./test/cpu/lone-processor.ts');
const core = instantiate<typeof LoneProcessor>(new WebAssembly.Module(binary), layout).exports;
const { cpu, registers, memory, counters, log } = core;

const registerNames = 'd0 d1 d2 d3 d4 d5 d6 d7 a0 a1 a2 a3 a4 a5 a6 usp ssp sr pc ir irc'.split(' ');
const kindNames = ['idle', 'write', 'read', 'tas', 'aborted read', 'aborted write'];
const hex = (value: number) => `$${(value >>> 0).toString(16)}`;

function load({ registers: values, memory: words }: CpuState): void {
  const [usp, ssp, sr, pc, nextOpcode, prefetched] = values.slice(15);
  core.setStatusRegister(sr);
  registers.set([...values.slice(0, 15), cpu.supervisor ? ssp : usp]);
  const otherStack = cpu.supervisor ? usp : ssp;
  Object.assign(cpu, {
    otherStack,
    pc: pc - 2,
    nextOpcode,
    prefetched,
    waiting: false,
    halted: false,
    traceDue: false,
  });
  for (const [address, word] of words) memory[address >> 1] = word;
  Object.assign(counters, { cycles: 0, logged: 0 });
}

function actualRegisters(): number[] {
  const stacks = cpu.supervisor ? [cpu.otherStack, registers[15]] : [registers[15], cpu.otherStack];
  // In STOP our PC is already the one to be stacked; the vectors' is still that of the unfinished instruction.
  const pc = cpu.pc + (cpu.waiting ? -2 : 2);
  return [...registers.subarray(0, 15), ...stacks, core.statusRegister(), pc, cpu.nextOpcode, cpu.prefetched];
}

function describe([time, kind, functionCode, address, size, data]: Iterable<number>): string {
  const access = `${kindNames[kind]} at cycle ${time}, fc ${functionCode}`;
  return kind > 3
    ? `${access}, ${hex(address & ~1)}`
    : `${access}, ${size} at ${hex(address)} = ${hex(data)}`;
}

function expectedCycles({ bus }: Vector): string[] {
  let time = 0;
  return bus.flatMap(({ kind, cycles, functionCode, address, data, upper, lower }) => {
    time += cycles;
    if (kind === 0) return [];
    const value = upper && lower ? data : upper ? data >> 8 : data & 0xff;
    return describe([
      time - cycles,
      kind,
      functionCode,
      (address & 0xffffff) | (upper ? 0 : 1),
      upper + lower,
      value,
    ]);
  });
}

function firstDifference(vector: Vector): string | undefined {
  // A vector leaves out the words that are zero.
  for (const [address] of vector.after.memory) memory[address >> 1] = 0;
  load(vector.before);
  core.stepOnce(0);
  const expected = expectedCycles(vector);
  const actual = Array.from({ length: counters.logged }, (_, index) => describe(log.subarray(6 * index)));
  for (let index = 0; index < Math.max(expected.length, actual.length); index++) {
    if (expected[index] !== actual[index]) return `expected ${expected[index]}; got ${actual[index]}`;
  }
  if (counters.cycles !== vector.cycles) return `expected ${vector.cycles} cycles; got ${counters.cycles}`;
  for (const [index, value] of actualRegisters().entries()) {
    const wanted = vector.after.registers[index];
    if (value >>> 0 !== wanted) return `expected ${registerNames[index]} = ${hex(wanted)}; got ${hex(value)}`;
  }
  const wrong = vector.after.memory.find(([address, word]) => memory[address >> 1] !== word);
  return wrong && `expected ${hex(wrong[1])} at ${hex(wrong[0])}; got ${hex(memory[wrong[0] >> 1])}`;
}

const totals = { passed: 0, failed: 0 };
const files = readdirSync(directory).filter((file) => /\.bin\.gz$/.test(file));
for (const file of files.filter(
  (name) => only.length === 0 || only.some((start) => name.startsWith(start)),
)) {
  const failures = readVectors(readFileSync(join(directory, file))).flatMap((vector) => {
    const difference = firstDifference(vector);
    totals[difference ? 'failed' : 'passed']++;
    return difference ? `  ${vector.name}: ${difference}` : [];
  });
  if (failures.length > 0)
    console.log([`${file}: ${failures.length} failed`, ...failures.slice(0, 3)].join('\n'));
}
console.log(`${totals.passed} passed, ${totals.failed} failed`);
process.exitCode = totals.failed > 0 || totals.passed === 0 ? 1 : 0;
