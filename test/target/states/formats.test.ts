import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe, expect, it } from 'vitest';
import { encodeAdf } from '../../../src/formats/disks/adf.ts';
import { encodeState } from '../../../src/formats/state-file.ts';
import { openTarget } from '../../../src/target/loading/open.ts';
import { decodeSavedState, FORMAT } from '../../../src/target/states/format.ts';
import { halfbrite } from '../../cli/halfbrite.ts';
import { romOf } from '../../machine/guest.ts';
import { drive, scratch } from '../guest.ts';

const here = (name) => fileURLToPath(new URL(name, import.meta.url));
const printed = ({ os }) => String(os.host.takeOutput());

describe.each(Array.from({ length: FORMAT }, (_, index) => index + 1))('a state of format %i', (format) => {
  // If this fails after a change to the core, add a migration. Before the format's first release, `npm run fixture` will do.
  it('opens, and its program goes on, ends and starts again', () => {
    const { target, attempt, run, value } = drive(openTarget({ file: here(`format-${format}.state`) }));
    expect([value('frame'), value('vpos'), target.picture('window').colours[0]]).toEqual([10, 100, 0xf80]);
    expect(run('list tick').text).toContain('; Delay');
    expect(encodeAdf(target.machine.drives.contents(0)).bytes.length).toBe(901_120);
    expect(attempt('continue')).toMatchObject({ reason: 'exit', returned: 7 });
    expect([value('[ticks].w'), printed(target)]).toEqual([20, 'awake\n']);
    expect(run('clocks').clocks[0]).toMatchObject({ name: 'sleeper', medianMs: expect.closeTo(20, 0) });
    expect([attempt('reset; continue').returned, printed(target)]).toEqual([7, 'awake\n']);
  });
});

it('a reset says that the history of an older stand-in has gone', () => {
  const { run } = drive(openTarget({ file: here('format-1.state') }));
  expect(run('frame 1; reset').note).toMatch(/history begins anew/);
  expect(run('frame 1; reset').note).toBeUndefined();
});

it("a ROM's state of format 1 finds a keyboard that has long powered up", () => {
  const file = scratch({ rom: romOf('').rom });
  drive(openTarget({ rom: file('rom') })).run(`save "${file('s.state')}"`);
  const state = decodeSavedState(fs.readFileSync(file('s.state')), 's.state');
  for (const newer of ['keyboard.powerUp', 'drives.trackKinds']) state.cells.delete(newer);
  const poweringUp = () => openTarget({ file: file('s.state') }).machine.ports.keyboard.poweringUp;
  expect(poweringUp()).toBe(true);
  fs.writeFileSync(file('s.state'), encodeState(1, state));
  expect(poweringUp()).toBe(false);
});

it('a state is not taken for code by halfbrite disasm', () => {
  const { status, stdout, stderr } = halfbrite(['disasm', 'format-1.state'], { cwd: here('.') });
  expect([status, stdout, stderr]).toEqual([2, '', expect.stringContaining('is a saved state')]);
});
