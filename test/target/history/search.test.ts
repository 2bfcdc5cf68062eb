import fc from 'fast-check';
import { expect, test } from 'vitest';
import { openTarget } from '../../../src/target/loading/open.ts';
import { drive, ENABLE_VBLANK, execute, guest, romWith, scratch } from '../guest.ts';

const FRAMES = 400;

/** Somewhere in each frame it changes one byte of 256 and changes it back, and has the blitter copy another word. */
const SOURCE = `
start:  moveq   #1,d7
        ${ENABLE_VBLANK}
        move.w  #$8240,$dff096
        move.l  #$09f00000,$dff040
idle:   stop    #$2000
        bra.s   idle
vblank: move.w  #$20,$dff09c
        bsr.s   pick
.wait:  dbf     d0,.wait
        bsr.s   pick
        not.b   (a0)
        not.b   (a0)
        bsr.s   pick
        move.l  a0,$dff050
        bsr.s   pick
        move.l  a0,$dff054
        move.w  #$41,$dff058
        cmp.w   #2,d0
        bhi.s   done
rare:   nop
done:   rte
pick:   mulu    #25173,d7
        add.w   #13849,d7
        move.w  d7,d0
        lsr.w   #8,d0
        lea     $30000,a0
        add.w   d0,a0
        rts`;

const stop = fc.oneof(
  fc.constant('break rare'),
  fc
    .tuple(fc.constantFrom('watch', 'rwatch', 'awatch'), fc.nat(255), fc.constantFrom(1, 2, 9))
    .map(([kind, offset, length]) => `${kind} ${0x30000 + offset} ${length}`),
);

test.each([undefined, 1 << 15])(
  'rcontinue finds each stop of a run forwards, in a budget of %s',
  (budget) => {
    const { run, target } = guest(SOURCE);
    const { machine, history, breakpoints } = target;
    if (budget) history.recording.budget = budget;
    run(`frame ${FRAMES}`);
    const stopsOf = (command) => {
      const cycles = [];
      while (/point$/.test(run(command).reason)) cycles.push(machine.cycle);
      return cycles;
    };
    fc.assert(
      fc.property(stop, (command) => {
        run(command);
        const backwards = stopsOf('rcontinue');
        expect(stopsOf(`frame ${FRAMES}-frame`)).toEqual(backwards.reverse());
        breakpoints.delete(breakpoints.all[0]);
      }),
      { seed: 19, numRuns: budget ? 2 : 5, endOnFailure: true },
    );
  },
);

const conditions = [
  'd0 < 9',
  'frame % 97 == 3 && vpos < 300',
  '[quarter].w == 1 && [$30000+d0].b == 0 && d0 < 20',
  '[quarter].w == 2 && [$30004].w != 0 || [beat].w == 70',
  '9 / ([beat].w - 200) == 99',
  'BLTAPTL < 6',
];

test.each(conditions)('rcontinue stops where %s held in a run forwards', (condition) => {
  const counting = `vblank: addq.w #1,beat\n move.w beat,d0\n lsr.w #7,d0\n move.w d0,quarter\n`;
  const { run, target } = guest(`${SOURCE.replace('vblank:', counting)}\nbeat: dc.w 0\nquarter: dc.w 0`);
  const stopsOf = (command) => {
    const cycles = [];
    while (/point$/.test(run(command).reason)) cycles.push(target.machine.cycle);
    return cycles;
  };
  run(`break done if ${condition}; watch beat 2 if ${condition}`);
  const forwards = stopsOf(`frame ${FRAMES}-frame`);
  expect(forwards).not.toEqual([]);
  expect(stopsOf('rcontinue').reverse()).toEqual(forwards);
});

test('a condition on memory is not worked out where that memory has not changed', () => {
  const { run, target } = guest(`${SOURCE}\nflag: dc.w 0`);
  run('frame 20; poke.w flag 1; frame 1; poke.w flag 0; frame 900; break done if [flag].w');
  const slices = Array.from(execute(target, 'rcontinue')).length;
  expect([target.machine.frame, slices < 450]).toEqual([20, true]);
});

test('a condition on memory holds where the ROM lay over it', () => {
  // It counts in d0 for ever, and takes the overlay off at $40000.
  const loop = [0x5280, 0x0c80, 0x0004, 0x0000, 0x66f6, 0x4239, 0x00bf, 0xe001, 0x60ee];
  const file = scratch({ 'guest.rom': romWith([0x13fc, 1, 0xbf, 0xe001, 0x13fc, 3, 0xbf, 0xe201, ...loop]) });
  const { run, value } = drive(openTarget({ rom: file('guest.rom') }));
  run('frame 600; break $fc0018 if [0].w == $1111; rcontinue');
  expect(value('d0')).toBe(0x3ffff);
});

test('a condition on RAM that is not yet in place sees the open bus', () => {
  // It counts d0 down, writes $1000 in front of a nop, and then for ever in front of a branch.
  const write = [0x31c0, 0x1000];
  const code = [0x203c, 0x10, 0, 0x5380, 0x66fc, ...write, 0x4e71, 0x4e71, ...write, 0x60fa];
  const overlayOff = [0x13fc, 3, 0xbf, 0xe201];
  const file = scratch({ 'guest.rom': romWith([...overlayOff, ...code]) });
  const { run, target } = drive(openTarget({ rom: file('guest.rom'), sizes: { fastKb: 512 } }));
  expect(run('watch $1000 2 if [$200000].w == $4e71; frame 700').reason).toBe('watchpoint');
  const { cycle } = target.machine;
  run('frame 700-frame; rcontinue');
  expect(target.machine.cycle).toBe(cycle);
});

test('rcontinue stops where a run forwards did for the fetch of a bitplane, and only there', () => {
  const { run, target } = guest(`
start:  move.w  #$180,$dff096
        move.l  #$2c81f4c1,$dff08e
        move.l  #$003800d0,$dff092
        move.w  #$1200,$dff100
        move.l  #$ffd8ffd8,$dff108
        move.l  #$30000,$dff0e0
        move.w  #$8300,$dff096
idle:   addq.w  #1,d0
        bra.s   idle`);
  const stopsOf = (command) => Array.from({ length: 30 }, () => (run(command), target.machine.cycle));
  run('frame 2; rwatch $30000');
  const forwards = stopsOf('continue');
  run('continue');
  expect(stopsOf('rcontinue').reverse()).toEqual(forwards);
});

test('seeking forwards comes to the state that running does', () => {
  const { run, target } = guest(SOURCE);
  run('frame 150');
  const [{ cycle }, state] = [target.machine, Buffer.from(target.machine.snapshot())];
  run(`frame 50; seek 0; seek ${cycle}`);
  expect(state.equals(target.machine.snapshot())).toBe(true);
});
