import fs from 'node:fs';
import { expect, test } from 'vitest';
import { Files } from '../../src/host/files.ts';
import { MAX_FILE_BYTES } from '../../src/host/io.ts';
import { scratch } from '../target/guest.ts';

test('an input is not written over, by any of its names', () => {
  const file = scratch({ input: 'precious' });
  fs.symlinkSync(file('input'), file('link'));
  const files = new Files();
  files.read(file('input'));
  for (const name of ['input', 'link']) expect(() => files.write(file(name), 'x')).toThrow(/it is an input/);
  expect(fs.readFileSync(file('input'), 'utf8')).toBe('precious');
});

test('its own output may be read back and replaced, through a link that stays one', () => {
  const file = scratch({ output: 'old' });
  fs.symlinkSync(file('output'), file('link'));
  const files = new Files();
  files.write(file('link'), 'first');
  files.read(file('output'));
  files.write(file('link'), 'second');
  expect(fs.readFileSync(file('output'), 'utf8')).toBe('second');
  expect(fs.readdirSync(file())).toEqual(['link', 'output']);
});

test('a write that fails leaves the old file and nothing else', () => {
  const file = scratch({ output: 'old' });
  expect(() => new Files().write(file('output'), undefined)).toThrow();
  expect(() => new Files().write(file('missing/output'), 'x')).toThrow(/cannot write .*no such file/);
  expect(() => new Files().write(file(), 'x')).toThrow(/it is a folder/);
  expect([fs.readdirSync(file()), fs.readFileSync(file('output'), 'utf8')]).toEqual([['output'], 'old']);
});

test('a file over the limit is refused', () => {
  const file = scratch({ huge: '' });
  fs.truncateSync(file('huge'), MAX_FILE_BYTES + 1);
  expect(() => new Files().read(file('huge'))).toThrow(/is over 32 MiB/);
});
