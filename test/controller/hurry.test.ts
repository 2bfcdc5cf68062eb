import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { Controller } from '../../src/controller/controller.ts';
import { openTarget } from '../../src/target/loading/open.ts';
import { romOf } from '../machine/guest.ts';
import { COUNTER, guest, scratch, STRIPES } from '../target/guest.ts';

// The clock stands still while the machine races, so those frames all come on top of the 50 a second.
beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function screenOn(target, line = 'continue', isUrgent = () => false) {
  const controller = new Controller(target, { isShown: true });
  const connection = controller.connect({ hear() {} });
  connection.start({ work: connection.interpreter.execute(line), report() {}, isUrgent });
  return controller;
}

/** How many frames have not been waited for after so many seconds. */
function framesSaved(target, seconds: number, line?: string): number {
  screenOn(target, line);
  vi.advanceTimersByTime(seconds * 1000 - 10);
  return target.machine.frame - seconds * 50;
}

const PICTURE = STRIPES.replace('idle:   bra.s   idle', '        bra     main');
const WAIT_FRAME = `
frame:  btst    #5,$dff01f
        beq.s   frame
        move.w  #$20,$dff09c
        addq.w  #1,d7
`;

/** Under a still picture it reads 12 tracks, in about 140 frames, and then waits. */
function loader({ before = '', eachFrame = '', seek = 'bsr.s step', tracks = 12 } = {}) {
  const source = `${PICTURE}
main:   move.w  #$7fff,$dff09a
${before}
        move.w  #$8210,$dff096
        move.b  #$7d,$bfd100
        move.b  #$75,$bfd100
        moveq   #${tracks - 1},d6
track:  ${seek}
        move.l  #$40000,$dff020
        move.w  #2,$dff09c
        move.w  #$9900,$dff024
        move.w  #$9900,$dff024
read:   bsr.s   frame
        btst    #1,$dff01f
        beq.s   read
        dbf     d6,track
title:  bsr.s   frame
        bra.s   title
step:   bclr    #0,$bfd100
        bset    #0,$bfd100
        rts
${WAIT_FRAME}
${eachFrame}
        rts
tone:   dc.w    $7f40,$10c0,$8000
`;
  return guest(source, { disks: [scratch({ 'a.adf': new Uint8Array(901_120) })('a.adf')] }).target;
}

const sound = (volume: number) => `
        move.l  #tone,$dff0a0
        move.w  #3,$dff0a4
        move.w  #500,$dff0a6
        move.w  #${volume},$dff0a8
        move.w  #$8201,$dff096
`;

describe('a disk that loads', () => {
  it('is raced through, and the title after it is not', () => {
    const target = loader();
    const controller = screenOn(target);
    vi.advanceTimersByTime(1000);
    const { frame } = target.machine;
    expect([target.machine.drives.status(0).cylinder, frame > 160]).toEqual([12, true]);
    expect(controller.gait).toBe('real');
    vi.advanceTimersByTime(2000);
    expect(target.machine.frame - frame).toBe(100);
  });

  it('ends in the state that real time gives', () => {
    const { origin, disks } = loader();
    const [raced, paced] = ['frame 200', 'hurry off; frame 200'].map((line) => {
      const target = openTarget({ file: origin.program, disks: [disks.fileIn(0)] });
      screenOn(target, line);
      vi.advanceTimersByTime(5000);
      return Buffer.from(target.machine.snapshot());
    });
    expect(raced.equals(paced)).toBe(true);
  });

  it.each([
    ['a progress bar', { eachFrame: ' lea plane1+400,a0\n not.b (a0,d7.w)' }],
    ['a voice at no volume', { before: sound(0) }],
  ])('is raced through with %s', (_, parts) => expect(framesSaved(loader(parts), 3)).toBeGreaterThan(110));

  it.each([
    ['music', { before: sound(64) }],
    ['a few pixels that blink', { eachFrame: ' not.b plane1+400' }],
  ])('keeps its pace with %s', (_, parts) => expect(framesSaved(loader(parts), 3)).toBeLessThan(25));

  it('keeps its pace while somebody plays', () => {
    const target = loader();
    for (let push = 0; push < 8; push++) target.joysticks.hold({ port: 1, switches: ['left'] }, 20);
    expect(framesSaved(target, 3)).toBeLessThan(25);
  });

  it('keeps its pace after `hurry off`', () =>
    expect(framesSaved(loader(), 3, 'hurry off; continue')).toBe(0));

  it('is no excuse for a program that reads one track until the disk is changed', () => {
    const target = loader({ seek: '', tracks: 100 });
    expect(framesSaved(target, 6)).toBeLessThan(180);
  });
});

describe('work with no disk', () => {
  const SWEEP = ' lea $10000,a0\n move.l #$60000,d0\nsweep: tst.b (a0)+\n subq.l #1,d0\n bne.s sweep\n';
  const onRom = (body: string) => openTarget({ file: scratch({ rom: romOf(body).rom })('rom') });

  it('is raced through in a ROM that boots', () => expect(framesSaved(onRom(SWEEP), 2)).toBeGreaterThan(60));
  it('is not seen in a ROM that waits', () => expect(framesSaved(onRom(''), 2)).toBe(0));
  it('is raced through behind a blank screen', () =>
    expect(framesSaved(guest(`${SWEEP}idle: bra.s idle`).target, 2)).toBeGreaterThan(60));
  it('keeps its pace behind a picture', () =>
    expect(framesSaved(guest(`${PICTURE}main:${SWEEP} bra.s main`).target, 2)).toBe(0));
});

describe('an urgent job', () => {
  it.each([
    ['frame 200', 200],
    ['break store if frame == 200; continue', 200],
    ['continue', 5],
    ['log store d0; continue', 5],
    ['hurry off; frame 200', 5],
  ])('"%s" is at frame %i after 90 ms', (line, frame) => {
    const { target } = guest(COUNTER.replace('addq.l  #1,d0', 'move.w #9999,d1\nrest: dbf d1,rest'));
    screenOn(target, line, () => true);
    vi.advanceTimersByTime(90);
    expect(target.machine.frame).toBe(frame);
  });
});
