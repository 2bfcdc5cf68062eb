import { statSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { expect, test, vi } from 'vitest';
import { dataFolder, makePrivateFolder, stateFolder } from '../../src/host/user-folders.ts';

test('the folders are where the XDG variables say', () => {
  vi.stubEnv('XDG_STATE_HOME', path.resolve('/s'));
  vi.stubEnv('XDG_DATA_HOME', path.resolve('/d'));
  expect(stateFolder('a', 'b')).toBe(path.resolve('/s/halfbrite/a/b'));
  expect(dataFolder()).toBe(path.resolve('/d/halfbrite'));
});

test.each(['', 'relative'])('a variable of "%s" is ignored', (value) => {
  vi.stubEnv('XDG_STATE_HOME', value);
  vi.stubEnv('XDG_DATA_HOME', value);
  expect(stateFolder()).toBe(path.join(homedir(), '.local/state/halfbrite'));
  expect(dataFolder()).toBe(path.join(homedir(), '.local/share/halfbrite'));
});

test.skipIf(process.platform === 'win32')('a new folder is private, and so are those above it', () => {
  const folder = makePrivateFolder(dataFolder('saves'));
  for (const made of [folder, dataFolder()]) expect(statSync(made).mode & 0o777).toBe(0o700);
});
