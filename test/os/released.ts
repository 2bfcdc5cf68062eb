/**
 * Release 0.1.0 saved each pair of states in `released` in one run of tour.s or boot.s, so the first must lead to the
 * second. They are never written again. If one fails, a call has changed its meaning: keep the old one with `since`.
 */
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { openTarget } from '../../src/target/loading/open.ts';
import { drive, scratch } from '../target/guest.ts';

const here = (name) => fileURLToPath(new URL(`released/${name}.state`, import.meta.url));
export const opened = (name) => drive(openTarget({ file: here(name) }));
const printed = ({ target }) => Buffer.from(target.os.host.takeOutput()).toString('latin1');

const [FIRST_LAP, LATER_LAP] = ['The4quicThTh', 'he 4uickhehe'].map(
  (start) => `${start} tourdata.txt-0042 tour  |\n-0042 tour  |\n`,
);

/** The addresses of the first few bytes that differ. */
function differences(ours, theirs) {
  return [0, 0xc00000].flatMap((base) => {
    const [a, b] = [ours, theirs].map(({ target }) => target.machine.peekBytes(base, 512 << 10));
    const found = [];
    a.forEach((byte, index) => byte === b[index] || found.push((base + index).toString(16)));
    return found.slice(0, 8);
  });
}

export function testReleasedStates() {
  test.each([
    ['source', LATER_LAP + LATER_LAP, 3],
    ['executable', FIRST_LAP + LATER_LAP + LATER_LAP, 3],
    ['disk', LATER_LAP, 9],
    ['boot', '', 3],
  ])('a released state of a %s goes on as it did, ends, and starts again', (name, text, code) => {
    const [ours, theirs] = [opened(name), opened(`${name}-end`)];
    // Saving it again must keep its own system.
    const again = scratch()('again.state');
    if (name === 'disk') ours.run(`save ${again}; load ${again}`);
    ours.run(`until ${theirs.target.pc}`);
    expect([printed(ours), differences(ours, theirs)]).toEqual([text, []]);
    expect(ours.value('cycle')).toBe(theirs.value('cycle'));
    expect(ours.run('continue').returned).toBe(code);

    expect(ours.run('reset; continue').returned).toBe(code);
    expect(printed(ours)).toBe(name === 'boot' ? '' : FIRST_LAP + LATER_LAP + LATER_LAP);
    expect(ours.run('rstep 50; continue').returned).toBe(code);
  });
}
