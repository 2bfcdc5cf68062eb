import fs from 'node:fs';
import { expect, test } from 'vitest';
import { scratch } from '../target/guest.ts';
import { halfbrite } from './halfbrite.ts';

const source = 'twice macro\n dc.w \\1,\\1\n endm\nstart moveq #N,d0 ; count\n twice start\n';

test('asm writes an image and its listing', () => {
  const file = scratch({ 'a.s': source });
  const args = ['asm', 'a.s', '-o', 'a.bin', '--format', 'bin', '-DN=5', '--listing', 'a.lst'];
  expect(halfbrite(args, { cwd: file() })).toEqual({ status: 0, stdout: '', stderr: '' });
  expect(fs.readFileSync(file('a.bin'), 'hex')).toBe('700500000000');
  const listing = fs.readFileSync(file('a.lst'), 'utf8');
  expect(listing).toMatch(/^00000000 {2}7005 +4 {2}start moveq #N,d0 ; count$/m);
  expect(listing).toMatch(/^00000002 {2}0000 0000 +\+ +dc.w start,start$/m);
  expect(listing).toMatch(/^00000005 {2}N$/m);
});

test('asm writes an executable unless told otherwise', () => {
  const file = scratch({ 'a.s': ' rts' });
  expect(halfbrite(['asm', 'a.s', '-o', 'a'], { cwd: file() }).status).toBe(0);
  expect(fs.readFileSync(file('a'), 'hex')).toMatch(/^000003f3/);
});

test('asm and disasm take - for stdout', () => {
  const file = scratch({ 'a.s': ' rts', 'a.bin': 'Nu' });
  const printed = (args) => halfbrite(args.split(' '), { cwd: file() }).stdout;
  expect(printed('asm a.s --format bin -o -')).toBe('Nu');
  expect(printed('asm a.s -o a --listing -')).toContain('4e75');
  expect(printed('disasm a.bin -o -')).toContain('rts');
  expect(fs.existsSync(file('-'))).toBe(false);
});

test.each([
  ['a.s -o out', "a.s:4:14: error: 'N' is not defined"],
  ['empty.s -o out', 'halfbrite: empty.s: has no code or data'],
  ['missing.s -o out', 'cannot read missing.s'],
  ['good.s -o good.s', 'it is an input'],
  ['good.s -o out --listing good.s', 'it is an input'],
  ['good.s -o out --listing ./out', 'the same file'],
  ['good.s -o out --format coff', 'not one of hunk, bin'],
])('asm %s changes no file', (args, message) => {
  const file = scratch({ 'a.s': source, 'empty.s': '', 'good.s': ' rts', out: 'old' });
  const { status, stderr } = halfbrite(['asm', ...args.split(' ')], { cwd: file() });
  expect(status).toBe(2);
  expect(stderr).toContain(message);
  expect(['out', 'good.s'].map((name) => fs.readFileSync(file(name), 'utf8'))).toEqual(['old', ' rts']);
});
