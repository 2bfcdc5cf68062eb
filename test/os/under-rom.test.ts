import { describe, expect, it } from 'vitest';
import { openTarget } from '../../src/target/loading/open.ts';
import { romOf } from '../machine/guest.ts';
import { drive, guest, scratch } from '../target/guest.ts';

/**
 * It reads no disk: it makes the structures of a shell whose command is a loop, at an address that depends on whether
 * df1 holds a disk. `routines` are what a test then has the command jump to.
 */
const shell = (routines: string) =>
  romOf(
    `   move.l #$1000,4.w
        move.l #~$1000,$1000+38
        move.w #$4e75,$1000-366
        move.l #$2000,$1000+276
        move.b #13,$2008
        move.l #$2800,$2000+164
        move.l #$3000/4,$2000+172
        move.l #name/4,$3000+16
        lea 8.w,a0
        moveq #45,d0
vector: move.l #fault,(a0)+
        dbf d0,vector
        lea $5000,a2
        move.b #$ff,CIAB+PRB
        move.b #$ff,CIAB+DDRB
        move.b #$ed,CIAB+PRB
        move.b #$ec,CIAB+PRB
        move.b #$ed,CIAB+PRB
        btst #2,CIAA+PRA
        beq.s load
        lea $6000,a2
load:   lea banner(pc),a3
        bsr print
        move.l a2,d0
        lsr.l #2,d0
        move.l d0,$3000+60
        move.w #$60fe,4(a2)
        moveq #1,d0
        jsr 4(a2)`,
    `
fault:  bra.s fault
print:  lea $2800,a0
        lea $7000,a1
        move.l #$7100,10(a1)
        move.l a1,$7100
        move.l #87,$7108
        move.l a3,$7118
        move.l #6,$711c
        jmp $1000-366
        cnop 0,4
name:   dc.b 15,"DH0:guest.s.exe"
banner: dc.b "banner"
text:   dc.b "FAILED"
own:    ${routines}`,
  );

function running(routines: string, options = {}) {
  const { rom, labels } = shell(routines);
  const session = guest('main: rts', { rom: scratch({ rom })('rom'), ...options });
  const { machine } = session.target;
  session.run('until main');
  machine.poke(session.value('main'), 2, 0x4ef9);
  machine.poke(session.value('main') + 2, 4, labels.own);
  return session;
}

const FAILS = 'lea text(pc),a3\n bsr print\n moveq #20,d0\n rts';

describe("a program that a ROM's shell runs", () => {
  it('gives its text and its return code, also from a saved state', () => {
    const { run, file, target } = running(FAILS);
    run(`save "${file('a.state')}"`);
    for (const session of [drive(target), drive(openTarget({ file: file('a.state') }))]) {
      expect(session.run('frame 5')).toMatchObject({ reason: 'exit', returned: 20 });
      expect(session.target.romLink.takeOutput().toString()).toBe('FAILED');
    }
  });

  it('returns 0 if it is a source that leaves d0 alone', () => {
    expect(running('rts').run('frame 5').returned).toBe(0);
    expect(running('moveq #1,d0\n rts').run('frame 5').returned).toBe(1);
  });

  it('crashes, unless it has a trap handler', () => {
    const ODD = 'move.w d0,1.w';
    expect(running(ODD).run('frame 5').text).toContain('crashed: address error');
    expect(running(`move.l #$8000,$2000+50\n ${ODD}`).run('frame 5').reason).toBe('done');
  });

  it('has its names where a disk in df1 moves it', () => {
    const disk = scratch({ 'blank.adf': Buffer.alloc(901120) })('blank.adf');
    expect(running('rts', { drives: 2 }).value('main')).toBe(0x5004);
    expect(running('rts', { disks: [undefined, disk] }).value('main')).toBe(0x6004);
  });
});
