import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { boot, moves, resultsOf, showing, STANDARD_WINDOW, wait } from '../machine/guest.ts';

const routines = `
read:  move.l VPOSR(a6),d1
       lsr.l #8,d1
       and.w #$1ff,d1
       rts
await: bsr.s read
       cmp.w d0,d1
       bne.s await
       rts`;
const at = (line) => ` move.w #${line},d0\n bsr await\n`;
const storeLine = ' bsr read\n move.w d1,(a5)+\n';
const moveTo = (line) => ` move.l #$80000040+${line << 8},VPOSW(a6)\n`;
const awaitBlank = (label) => ` move.w #$20,INTREQ(a6)\n${label}: btst #5,INTREQR+1(a6)\n beq.s ${label}\n`;

describe('a write to the beam’s counter', () => {
  it('sets its low eight bits by VHPOSW and its ninth by VPOSW', () => {
    const low = ` move.w #$1040,VHPOSW(a6)\n${storeLine}`;
    const high = (bit) => ` move.w #$8000+${bit},VPOSW(a6)\n${storeLine}`;
    expect(resultsOf(at(100) + low + high(1), routines)).toEqual([16, 272]);
    expect(resultsOf(at(300) + low + high(0), routines)).toEqual([272, 16]);
  });

  it.each([
    [100, 150, 263],
    [200, 190, 323],
    [300, 312, 301],
    [100, 400, 100 + 112 + 313],
  ])('from line %i to %i puts %i lines between two vertical blanks', (from, to, lines) => {
    const count = ' move.b CIAB+TODHI,d0\n move.b CIAB+TODMID,(a5)+\n move.b CIAB+TODLO,(a5)+\n';
    const body = `${awaitBlank('first')} move.b #0,CIAB+TODLO\n${count}${at(from)}${moveTo(to)}${awaitBlank('second')}${count}`;
    const [before, after] = resultsOf(body, routines);
    expect(after - before).toBe(lines);
  });

  it('ends the copper’s wait and opens the window, and the picture has the rows that were drawn', () => {
    const list = [
      ...moves({ ...STANDARD_WINDOW, DIWSTRT: 0x8181, COLOR00: 1 }),
      ...wait(0x81),
      ...moves({ COLOR00: 2 }),
    ];
    const { machine, picture, colours } = showing(
      list,
      {},
      `${at(0x30)}${moveTo(0x80)} bra body\n${routines}`,
    );
    expect([picture.height, colours(0, 0, 1)]).toEqual([0xf4 - 0x81, [2]]);
    expect(machine.picture('standard').colours.indexOf(2)).toBe((0x31 - 0x2c) * 320);
  });

  it('never makes a frame longer for the host than a long one', () => {
    const word = fc.nat(0xffff);
    const writes = fc.array(fc.tuple(fc.constantFrom('VPOSW', 'VHPOSW'), word, fc.nat(3000)), {
      minLength: 1,
    });
    fc.assert(
      fc.property(writes, fc.boolean(), (script, ntsc) => {
        const lines = script.map(
          ([name, value, pause]) => ` move.w #${value},${name}(a6)\n move.w #${pause},d0\n dbf d0,*\n`,
        );
        const { machine } = boot(`${lines.join('')} bra body`, '', { ntsc });
        for (let untilFrame = 1; untilFrame < 6; untilFrame++) {
          const start = machine.cycle;
          machine.run({ untilFrame, untilCycle: start + 1e6 });
          expect(machine.cycle - start).toBeLessThan(machine.cyclesPerSecond / machine.framesPerSecond + 40);
        }
      }),
      { seed: 1, numRuns: 12 },
    );
  });
});

describe('the counters', () => {
  const twice = ' move.w VHPOSR(a6),(a5)+\n moveq #99,d0\n dbf d0,*\n move.w VHPOSR(a6),(a5)+\n';

  it('stand still while they are told to follow a genlock, which is how Kickstart finds that there is none', () => {
    const body = `${at(100)} move.w #2,BPLCON0(a6)\n moveq #99,d0\n dbf d0,*\n${twice}`;
    expect(resultsOf(body, routines)).toEqual([100 << 8, 100 << 8]);
  });

  it('are held by the light pen’s latch through the vertical blank, and run in the rest of the frame', () => {
    const runOn = 'held: bsr read\n cmp.w #312,d1\n beq.s held\n move.w d1,(a5)+';
    const body = `${at(100)} move.w #8,BPLCON0(a6)\n${at(200)}${awaitBlank('blank')}${twice}${runOn}`;
    expect(resultsOf(body, routines)).toEqual([0x3802, 0x3802, 26]);
  });
});
