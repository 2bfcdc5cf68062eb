import { expect, it } from 'vitest';
import { assembleFile } from '../../../src/target/loading/assembly.ts';
import { diskImageOf } from '../../../src/target/loading/disk-image.ts';
import { Files } from '../../../src/host/files.ts';
import { openTarget } from '../../../src/target/loading/open.ts';
import { drive, scratch } from '../guest.ts';

/** Selects df0 and steps once, then does `waiting`, and then seeks. */
const loader = (waiting) => `
        dc.b    'DOS',0
        dc.l    0,880
        move.b  #$75,$bfd100
        bsr.s   step
${waiting}
        moveq   #9,d1
seek:   bsr.s   step
        dbf     d1,seek
idle:   bra.s   idle
step:   bclr    #0,$bfd100
        bset    #0,$bfd100
        move.w  #3000,d0
pause:  dbf     d0,pause
        rts
`;

function diskInDf0(waiting, options = {}) {
  const source = scratch({ 'a.s': loader(waiting) })('a.s');
  const files = new Files();
  const { adf } = diskImageOf(files, source, assembleFile(files, source, {}));
  const file = scratch({ 'disk1.adf': adf, 'disk2.adf': adf });
  const { run, target } = drive(openTarget({ file: file('disk1.adf'), ...options }));
  run('frame 300');
  return target.disks.fileIn(0).slice(-5, -4);
}

const FOR_A_CHANGE = 'wait: btst #2,$bfe001\n bne.s wait';

it('swaps for a program that waits for a change of disk', () => expect(diskInDf0(FOR_A_CHANGE)).toBe('2'));
it('leaves the disk to a user with one drive', () =>
  expect(diskInDf0(FOR_A_CHANGE, { drives: 1 })).toBe('1'));
it('leaves it where the program does not look', () => expect(diskInDf0('wait: bra.s wait')).toBe('1'));
it('leaves it where the program will load anyway', () =>
  expect(diskInDf0(' move.l #2500000,d2\nwait: subq.l #1,d2\n bne.s wait')).toBe('1'));
