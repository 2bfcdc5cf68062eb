import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { createMachine } from '../../src/debugger/core.ts';
import { decodeAdf } from '../../src/formats/disks/adf.ts';
import { decodeTrack, encodeTrack } from '../../src/formats/disks/mfm.ts';
import { patterned, same } from '../formats/disks/disks.ts';
import { boot, RESULTS } from '../machine/guest.ts';
import { BUFFER, MOTOR_ON, STEP_IN, transfer } from './floppy.ts';

const image = patterned(901_120);
const standard = decodeAdf(image);
const [CHANGED, PROTECTED, CYLINDER_0, READY] = [0x04, 0x08, 0x10, 0x20];

function withDisk(body: string, disk = standard) {
  const guest = boot(body);
  guest.machine.drives.insert(0, disk);
  return guest;
}

/** The drive's lines, worked by the debugger on an idle guest. */
function cable() {
  const { machine } = boot(' move.b #$ff,CIAB+PRB\n move.b #$ff,CIAB+DDRB');
  const frames = (count: number) => machine.run({ untilFrame: machine.frame + count });
  frames(1);
  const set = (...values: number[]) => values.forEach((value) => machine.poke(0xbfd100, 1, value));
  return { drives: machine.drives, frames, set, active: () => ~machine.peek(0xbfe001, 1) & 0x3c };
}

test('a read from the sync word brings the sectors of the track under the head', () => {
  const { machine, runTo } = withDisk(
    MOTOR_ON + STEP_IN + ' move.b #$71,CIAB+PRB' + transfer('read', 7000, { sync: 0x4489 }),
  );
  runTo('done');
  const read = { data: machine.peekBytes(BUFFER, 14_000), bits: 8 * 14_000 };
  expect(same(decodeTrack(3, read), image.subarray(3 * 5632, 4 * 5632))).toBe(true);
});

test('a custom format is found by its own sync word, at any bit and across the index', () => {
  const bits = 100_003;
  const payload = [0x8914, 0x5529, 0x2aa5, 0x1251];
  const data = new Uint8Array(12_502);
  [...payload.map((word) => word.toString(2).padStart(16, '0')).join('')].forEach((bit, index) => {
    const at = (bits - 21 + index) % bits;
    data[at >> 3] |= Number(bit) << (~at & 7);
  });
  const disk = { tracks: [{ data, bits }], writeProtected: false };
  const { runTo, peekWords } = withDisk(
    MOTOR_ON + transfer('read', 3, { sync: 0x8914 }) + ' move.w INTREQR(a6),(a5)',
    disk,
  );
  runTo('done');
  expect(peekWords(BUFFER, 3)).toEqual(payload.slice(1));
  expect(peekWords(RESULTS, 1)[0] & 0x1000).toBe(0x1000);
});

test.each([false, true])(
  'a written track reads back, unless the disk is write-protected: %s',
  (writeProtected) => {
    const body =
      MOTOR_ON + transfer('write', 6334) + transfer('read', 7000, { address: 0x20000, sync: 0x4489 });
    const { machine, runTo } = withDisk(body, { ...standard, writeProtected });
    const fresh = image.subarray(100, 100 + 5632);
    machine.pokeBytes(BUFFER, encodeTrack(0, fresh).data);
    runTo('done');
    const read = decodeTrack(0, { data: machine.peekBytes(0x20000, 14_000), bits: 8 * 14_000 });
    expect(same(read, writeProtected ? image.subarray(0, 5632) : fresh)).toBe(true);
    expect(machine.drives.status(0).modified).toBe(!writeProtected);
  },
);

test('one write to DSKLEN starts nothing', () => {
  const { machine } = withDisk(MOTOR_ON + ' move.w #$c100,DSKLEN(a6)');
  machine.run({ untilFrame: 40 });
  expect(machine.drives.status(0).modified).toBe(false);
});

test('the index comes five times a second', () => {
  const { machine, runTo } = withDisk(
    `${MOTOR_ON} tst.b CIAB+ICR\nwait: btst #4,CIAB+ICR\n beq.s wait\nindex: bra.s wait`,
  );
  const first = runTo('index');
  expect((runTo('index') - first) / machine.cyclesPerSecond).toBeCloseTo(0.2, 3);
});

test('ready needs a disk and a motor that is up to speed, and only a selected drive answers', () => {
  const { drives, frames, set, active } = cable();
  set(0x7f, 0x77);
  frames(30);
  expect(active()).toBe(CHANGED | PROTECTED | CYLINDER_0);
  set(0xff, 0xf7, 0x7f, 0x77);
  drives.insert(0, standard);
  frames(5);
  expect(active() & (READY | PROTECTED)).toBe(0);
  frames(20);
  expect(active() & READY).toBe(READY);
  set(0x7f);
  expect(active()).toBe(0);
});

test('the change line stays until a step with a disk in, and outlasts a swap that took no time', () => {
  const { drives, frames, set, active } = cable();
  const changedAfterStep = () => (set(0xf7, 0xf6, 0xf7), active() & CHANGED);
  expect(changedAfterStep()).toBe(CHANGED);
  drives.insert(0, standard);
  expect([active() & CHANGED, changedAfterStep()]).toEqual([CHANGED, 0]);
  drives.eject(0);
  expect(changedAfterStep()).toBe(CHANGED);
  drives.insert(0, standard);
  expect(changedAfterStep()).toBe(0);
  drives.eject(0);
  drives.insert(0, standard);
  frames(150);
  expect(changedAfterStep()).toBe(CHANGED);
  frames(100);
  expect(changedAfterStep()).toBe(0);
});

test('an external drive identifies itself only if it is connected', () => {
  const { drives, set, active } = cable();
  drives.connect(3);
  expect([0xef, 0xdf, 0xbf].map((select) => (set(0xff, select), active() & READY))).toEqual([
    READY,
    READY,
    0,
  ]);
});

const BLIT = `
  move.w #$8240,DMACON(a6)
  move.l #$090f0000,BLTCON0(a6)
  move.l #-1,BLTAFWM(a6)
  move.l #$20000,BLTAPTH(a6)
  move.l #$40000,BLTDPTH(a6)
  move.w #0,BLTSIZE(a6)
`;

test.each([
  ['disk read', transfer('read', 7000, { sync: 0x4489 }), ({ disk }) => disk - BUFFER],
  ['disk write', transfer('write', 7000), ({ disk }) => disk - BUFFER],
  ['blit', BLIT, ({ blitter }) => blitter[3] - 0x40000],
])('a snapshot in the middle of a %s replays to the same hash', (_, work, progress) => {
  const { machine, runTo } = withDisk(`${MOTOR_ON}work:\n${work}`);
  machine.run({ untilCycle: runTo('work') + 100_001 });
  const [snapshot, reached] = [machine.snapshot(), progress(machine.chips.pointers)];
  const other = createMachine(machine.config);
  other.restore(snapshot);
  const hashes = [machine, other].map((each) => {
    each.run({ untilFrame: 50 });
    return createHash('sha256').update(each.snapshot()).digest('hex');
  });
  expect([reached > 0, progress(other.chips.pointers) > reached, hashes[1]]).toEqual([true, true, hashes[0]]);
});
