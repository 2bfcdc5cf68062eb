import { expect, it } from 'vitest';
import { openTarget } from '../../../src/target/loading/open.ts';
import { drive, guest } from '../guest.ts';

const allocate = (bytes, flags) =>
  ` move.l 4.w,a6\n move.l #${bytes},d0\n moveq #${flags},d1\n jsr -198(a6)\n`;
const OR_FAIL = ' tst.l d0\n bne.s good\n moveq #20,d0\n rts\ngood:\n';
const RETURN = ' moveq #0,d0\n rts\n';
const BUSY = 'busy: addq.l #1,$70000\n bra.s busy\n';
const WAIT = ' move.l #200000,d2\nwait: subq.l #1,d2\n bne.s wait\n';

function after(source, options?) {
  const session = guest(source, options);
  session.attempt('frame 60');
  const { machine, stop, os } = session.target;
  const { chipKb, fastKb } = machine.config;
  return { ...session, ram: [chipKb, fastKb], returned: stop.returned, notes: os.host.takeNotices() };
}

it.each([
  ['chip RAM in one piece', allocate(800_000, 2), [1024, 0], '--chip 1024'],
  ['any RAM, later on', WAIT + allocate(900_000, 0), [512, 2048], '--fast 2048'],
  [
    'both',
    allocate(3_000_000, 4) + ' tst.l d0\n beq.s none\n' + allocate(600_000, 2) + 'none:',
    [1024, 4096],
    '--chip 1024 --fast 4096',
  ],
])('a program that needs %s gets it, with a note', (_, asking, ram, options) => {
  const result = after(asking + OR_FAIL + RETURN);
  expect(result).toMatchObject({ ram, returned: 0 });
  expect(result.notes.at(-1)).toContain(`using ${options},`);
});

it('so does one that would hang', () =>
  expect(after(`${allocate(600_000, 2)} tst.l d0\nhang: beq.s hang\n${BUSY}`).ram).toEqual([1024, 0]));

it('so does one that would complain and go on', () => {
  const complain = ` lea dos(pc),a1\n jsr -408(a6)\n move.l d0,a6\n move.l #dos,d1\n jsr -948(a6)\n`;
  const source = `${allocate(600_000, 2)} tst.l d0\n bne.s busy\n${complain}${BUSY}dos: dc.b "dos.library",0`;
  expect(after(source).ram).toEqual([1024, 0]);
});

it.each([
  ['does without', allocate(900_000, 0) + BUSY, {}],
  ['fails anyway', allocate(900_000, 0) + ' moveq #5,d0\n rts', {}],
  ['asks for the impossible', allocate(90_000_000, 0) + OR_FAIL + RETURN, {}],
  ['was given its size', allocate(600_000, 2) + OR_FAIL + RETURN, { sizes: { chipKb: 512 } }],
])('a program that %s keeps its machine', (_, source, options) =>
  expect(after(source, options)).toMatchObject({ ram: [512, 0], notes: [] }),
);

it('a program that measures the RAM and gives up starts again', () =>
  expect(
    after(
      ` move.l 4.w,a6\n moveq #2,d1\n jsr -216(a6)\n cmp.l #700000,d0\n shi d0\n ext.w d0\n ext.l d0\n${OR_FAIL}${RETURN}`,
    ),
  ).toMatchObject({ ram: [1024, 0], returned: 0 }));

const LONG_WAIT = WAIT.replace('200000', '2500000');
const HALT = ' move.l #odd,$20\n move.w #$2700,sr\nodd: move.w #1,sp\n illegal\n';

it.each([
  ['crashes long after it ran short', 600_000, `${LONG_WAIT} illegal\n`, [1024, 0]],
  ['halts the CPU', 600_000, LONG_WAIT + HALT, [1024, 0]],
  ['needs the later Agnus', 1_500_000, ' illegal\n', [2048, 8192]],
])('so does one that %s', (_, bytes, failing, ram) => {
  const result = after(`${allocate(bytes, 2)} tst.l d0\n bne.s busy\n${failing}${BUSY}`);
  result.run('frame 400');
  const { chipKb, fastKb } = result.target.machine.config;
  expect([chipKb, fastKb]).toEqual(ram);
  expect(result.value('[$70000].l')).toBeGreaterThan(0);
  expect(result.value('VPOSR & $2000')).toBe(chipKb > 1024 ? 0x2000 : 0);
});

it('so does a boot block that crashes', () =>
  expect(
    after(` dc.b "DOS",0\n dc.l 0,880\n cmp.l #$80000,62(a6)\n bhi.s busy\n illegal\n${BUSY}`).ram,
  ).toEqual([1024, 0]));

it('states, going back and a reset all work around it', () => {
  const { run, value, file, target } = guest(
    `${WAIT}${allocate(900_000, 0)}${OR_FAIL} move.l d0,a0\nloop: addq.l #1,(a0)\n${BUSY}`,
  );
  run(`frame 2; save "${file('before')}"; frame 40; save "${file('after')}"; frame 5`);
  const snapshot = target.machine.storage.cells().get('ram.chip').slice();
  for (const [name, frames] of [
    ['before', 45],
    ['after', 5],
  ]) {
    const other = drive(openTarget({ file: file(name) }));
    other.run(`frame ${frames}`);
    expect(Buffer.compare(other.target.machine.storage.cells().get('ram.chip'), snapshot)).toBe(0);
  }
  const address = value('a0');
  run('rstep 100');
  expect(value('a0')).toBe(address);
  run('reset; frame 40');
  expect(value('d0')).toBe(address);
});
