import fs from 'node:fs';
import path from 'node:path';
import * as v from 'valibot';
import { describe, expect, it, vi } from 'vitest';
import { Preferences, type Preference } from '../../src/host/preferences.ts';
import { configFolder, makePrivateFolder } from '../../src/host/user-folders.ts';

const loud: Preference<boolean> = { name: 'loud', schema: v.boolean(), usual: true };
const level: Preference<number> = { name: 'level', schema: v.number(), usual: 3 };
const open = () => new Preferences(expect.fail);

function written(text: string): string {
  const file = path.join(makePrivateFolder(configFolder()), 'screen.json');
  fs.writeFileSync(file, text);
  return file;
}

describe('preferences', () => {
  it('leave nothing behind until one is set', () => {
    expect(open().get(level)).toBe(3);
    expect(fs.existsSync(configFolder())).toBe(false);
  });

  it('keep what two screens have chosen side by side', () => {
    const first = open();
    const second = open();
    first.set(loud, false);
    second.set(level, 7);
    expect([open().get(loud), open().get(level)]).toEqual([false, 7]);
  });

  it('pass over a value that does not fit, and take the others', () => {
    written('\ufeff{"loud": "very",\r\n"level": 5}');
    expect([open().get(loud), open().get(level)]).toEqual([true, 5]);
  });

  it.each(['{"level": 5', '[]', 'null'])(
    'leave a file of %s alone, say so, and last for the session',
    (text) => {
      const file = written(text);
      const complain = vi.fn();
      const preferences = new Preferences(complain);
      preferences.set(level, 9);
      expect(preferences.get(level)).toBe(9);
      expect(fs.readFileSync(file, 'utf8')).toBe(text);
      expect(complain).toHaveBeenLastCalledWith(expect.stringContaining('is no JSON object'));
    },
  );
});
