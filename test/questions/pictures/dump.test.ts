import fs from 'node:fs';
import { PNG } from 'pngjs';
import { describe, expect, test, vi } from 'vitest';
import { Status } from '../../../src/commands/language/report.ts';
import { guest, STRIPES } from '../../target/guest.ts';

const registers = Array.from({ length: 320 * 200 }, (_, index) => (index >> 2) & 3);
const palette = (index) => ['001122', index < 320 * 100 ? 'ff0000' : '00ffff', '00ff00', 'ffffff'];
const rgb = Buffer.from(registers.map((register, index) => palette(index)[register]).join(''), 'hex');

function dumped(name, crop = '') {
  const { run, file } = guest(STRIPES);
  run(`frame 5; dump ${file(name)} ${crop}`);
  return fs.readFileSync(file(name));
}

describe('dump', () => {
  test('.png', () => {
    const { width, height, data } = PNG.sync.read(dumped('a.PNG'));
    expect([width, height]).toEqual([320, 200]);
    expect(Buffer.from(data.filter((_, index) => index % 4 < 3)).equals(rgb)).toBe(true);
  });

  test('.ppm', () => {
    expect(dumped('a.ppm').equals(Buffer.concat([Buffer.from('P6\n320 200\n255\n'), rgb]))).toBe(true);
  });

  test('.idx, and another crop', () => {
    expect(dumped('a.idx').equals(Buffer.from(registers))).toBe(true);
    expect(dumped('a.idx', 'standard')).toHaveLength(320 * 256);
  });

  test('.ans and .iff', () => {
    expect(dumped('a.ans').toString().trimEnd().split('\n')).toHaveLength(100);
    expect(dumped('a.iff').toString('latin1', 8, 16)).toBe('ILBMBMHD');
  });
});

describe('expect screen', () => {
  test('takes the crop that fits, and names the first pixel that differs', () => {
    const { run, file } = guest(STRIPES);
    run(`frame 5; dump ${file('a.png')}; dump ${file('b.png')} standard`);
    expect(run(`frame; expect screen ${file('b.png')}`).status).toBe(Status.Fine);
    expect(run(`expect screen ${file('b.png')} window`).text).toMatch(
      /is 320x256, and the screen is 320x200/,
    );
    const failed = run(`poke.w split+2 $00f; frame 2; expect screen ${file('a.png')}`);
    expect(failed).toMatchObject({ status: Status.Failed, differences: 80 * 100 });
    expect(failed.text).toMatch(/4,100 is #0000ff, not #00ffff/);
  });

  test('refuses what is no whole PNG', () => {
    const { run, attempt, file } = guest(STRIPES);
    run(`frame 5; dump ${file('a.png')}`);
    fs.truncateSync(file('a.png'), 100);
    expect(attempt(`expect screen ${file('a.png')}`).text).toMatch(/a damaged PNG/);
    expect(attempt(`expect screen ${file('guest.s')}`).text).toMatch(/not a PNG/);
  });
});

test('a dump may go to the home folder, and says so if no frame has been drawn', () => {
  const { run, file } = guest(STRIPES);
  vi.stubEnv('HOME', file());
  expect(run('dump ~/a.png').text).toBe(
    `wrote ${file('a.png')}, 320x256\nit is blank: no frame is complete yet`,
  );
  expect(run('frame 2; dump ~/a.png').text).toBe(`wrote ${file('a.png')}, 320x200`);
});
