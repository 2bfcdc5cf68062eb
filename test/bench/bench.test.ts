import { describe, expect, it } from 'vitest';
import { PROGRAM_ROUNDS, programRom } from '../../bench/guests.ts';
import { median } from '../../bench/measure.ts';
import { shortfall } from '../../bench/work-done.ts';
import { runRom } from '../conformance/machine/run-rom.ts';

describe('the benchmark', () => {
  const serial = Array.from({ length: 200 }, (_, line) => `${1000 + line}\n`).join('');
  const expected = { rounds: 200, serial };

  it('accepts work within 1% either way', () => {
    expect(shortfall({ rounds: 198, serial: serial.slice(0, -10) }, expected)).toBeUndefined();
    expect(shortfall({ rounds: 202, serial: `${serial}1200\n` }, expected)).toBeUndefined();
  });

  it('refuses too few or too many rounds', () => {
    expect(shortfall({ rounds: 197, serial }, expected)).toBe('197 rounds, expected 200');
    expect(shortfall({ rounds: 203, serial }, expected)).toBe('203 rounds, expected 200');
  });

  it('refuses serial output that is wrong or missing', () => {
    expect(shortfall({ rounds: 200, serial: serial.replace('1100', '1101') }, expected)).toBeDefined();
    expect(shortfall({ rounds: 200, serial: '' }, expected)).toBeDefined();
  });

  it.each(Object.keys(PROGRAM_ROUNDS))('has a program %s that counts its rounds', (name) => {
    expect(runRom(programRom(name), 80, { adf: new Uint8Array(901_120) }).peek(0x400, 4)).toBeGreaterThan(0);
  });

  it('takes the median by value', () => {
    expect(median([10, 9, 100])).toBe(10);
    expect(median([4, 1, 2, 30])).toBe(3);
  });
});
