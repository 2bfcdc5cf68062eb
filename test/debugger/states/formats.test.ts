import { fileURLToPath } from 'node:url';
import { describe, expect, it } from 'vitest';
import { openSession } from '../../../src/debugger/loading/open.ts';
import { FORMAT } from '../../../src/debugger/states/format.ts';
import { encodeAdf } from '../../../src/formats/disks/adf.ts';
import { halfbrite } from '../../cli/halfbrite.ts';
import { drive } from '../guest.ts';

const here = (name) => fileURLToPath(new URL(name, import.meta.url));
const printed = ({ os }) => String(os.host.takeOutput());

describe.each(Array.from({ length: FORMAT }, (_, index) => index + 1))('a state of format %i', (format) => {
  // If this fails after a change to the core, add a migration. Before the format's first release, `npm run fixture` will do.
  it('opens, and its program goes on, ends and starts again', () => {
    const { session, attempt, run, value } = drive(openSession({ file: here(`format-${format}.state`) }));
    expect([value('frame'), value('vpos'), session.picture('window').colours[0]]).toEqual([10, 100, 0xf80]);
    expect(run('list tick').text).toContain('; Delay');
    expect(encodeAdf(session.machine.drives.contents(0)).bytes.length).toBe(901_120);
    expect(attempt('continue')).toMatchObject({ reason: 'exit', returned: 7 });
    expect([value('[ticks].w'), printed(session)]).toEqual([20, 'awake\n']);
    expect(run('clocks').clocks[0]).toMatchObject({ name: 'sleeper', medianMs: expect.closeTo(20, 0) });
    expect([attempt('reset; continue').returned, printed(session)]).toEqual([7, 'awake\n']);
  });
});

it('a state is not taken for code by halfbrite disasm', () => {
  const { status, stdout, stderr } = halfbrite(['disasm', 'format-1.state'], { cwd: here('.') });
  expect([status, stdout, stderr]).toEqual([2, '', expect.stringContaining('is a saved state')]);
});
