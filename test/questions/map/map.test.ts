import fs from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Files } from '../../../src/host/files.ts';
import { Saves } from '../../../src/host/saves.ts';
import { mappingOf } from '../../../src/questions/map/mapping.ts';
import { extend, reaches } from '../../../src/questions/map/observations.ts';
import { openTarget } from '../../../src/target/loading/open.ts';
import { COUNTER, drive, ENABLE_VBLANK, execute, guest, STRIPES } from '../../target/guest.ts';

const GAME = `
start:  moveq   #2,d7
        lea     actors,a1
each:   move.w  d7,d0
        lsl.w   #2,d0
        lea     table,a0
        move.l  (a0,d0.w),a0
call:   jsr     (a0)
hurt:   subq.w  #1,2(a1)
        addq.l  #8,a1
        dbf     d7,each
        tst.b   flag
        beq.s   done
        bsr.s   never
done:   bra.s   done
walk:   addq.l  #1,score
        rts
jump:   clr.w   speed
        rts
never:  moveq   #1,d0
        rts
table:  dc.l    walk,jump,walk
score:  dc.l    0
speed:  dc.w    5
flag:   dc.b    0,0
actors: ds.w    12`;

describe('after a run', () => {
  test('code has its hits, and tracing goes where the CPU has not', () => {
    const { run } = guest(GAME);
    run('step 60');
    expect(run('map hurt')).toMatchObject({ kind: 'code', hits: 3 });
    expect(run('map never')).toMatchObject({ kind: 'code', hits: 0 });
    expect(run('map routines').routines.map(({ symbol, size, calls }) => [symbol, size, calls])).toEqual([
      ['start', 46, 1],
      ['walk', 8, 2],
      ['jump', 8, 1],
      ['never', 4, 0],
    ]);
  });

  test('data has its width, and a clr only writes', () => {
    const { run, value } = guest(GAME);
    run('step 60');
    expect(run('map score+3')).toMatchObject({ start: value('score'), width: 4, read: true, written: true });
    expect(run('map speed')).toMatchObject({ width: 2, read: false, written: true });
    expect(run('map flag')).toMatchObject({ width: 1, read: true, written: false });
    expect(run('map actors').kind).toBe('unknown');
  });

  test('calls through a table and accesses through a register are references', () => {
    const { run, value } = guest(GAME);
    run('step 60');
    expect(run('map callers walk+2').callers).toEqual([
      { from: value('call'), to: value('walk'), kind: 'call', isIndirect: true, hits: 2 },
    ]);
    expect(run('map refs actors+10').references).toMatchObject([
      { from: value('hurt'), kind: 'read', stride: 8, last: value('actors+18') },
      { from: value('hurt'), kind: 'write' },
    ]);
    expect(run('map refs actors+12').references).toEqual([]);
    expect(run('map refs each').references).toMatchObject([{ kind: 'branch' }]);
    expect(run('map uses jump').references).toMatchObject([{ kind: 'write', to: value('speed') }]);
  });

  test('a return that is a jump is a reference, and an ordinary one is none', () => {
    const { run, value } = guest(`
start:  bsr.s   inner
back:   pea     far(pc)
leap:   rts
inner:  rts
far:    bra.s   far`);
    run('step 8');
    expect(run('map refs back').references).toEqual([]);
    expect(run('map callers far').callers).toMatchObject([{ from: value('leap'), kind: 'jump' }]);
  });

  test('an interrupt handler is a routine', () => {
    const { run, value } = guest(`
start:  ${ENABLE_VBLANK}
loop:   bra.s   loop
vblank: move.w  #$20,$dff09c
        addq.w  #1,count
        rte
count:  dc.w    0`);
    run('frame 5; step 10');
    expect(run('map vblank').routine).toMatchObject({ calls: value('[count].w'), vectors: [27] });
  });

  test('each chip has what it used', () => {
    const { run, value } = guest(
      STRIPES.replace(
        'idle:',
        `
        lea     $dff000,a6
        move.l  #$09f00000,$40(a6)
        move.l  #$40000,$50(a6)
        move.l  #$41000,$54(a6)
        move.l  #$42000,$a0(a6)
        move.l  #$00100080,$a4(a6)
        move.w  #$8041,$96(a6)
        move.w  #$0044,$58(a6)
idle:`,
      ),
    );
    run('frame 40');
    const regions = run('map regions').regions.map(({ start, end, use }) => [start, end - start, use]);
    expect(regions).toEqual(
      expect.arrayContaining([
        [0x20000, 8000, 'bitplanes'],
        [0x30000, 8000, 'bitplanes'],
        [0x40000, 8, 'blitter source'],
        [0x41000, 8, 'blitter destination'],
        [0x42000, 32, 'audio'],
      ]),
    );
    expect(run('map split')).toMatchObject({ start: value('split'), chips: ['copper'] });
  });
});

describe('code that changes', () => {
  const OVERLAYS = `
start:  lea     first,a0
        bsr.s   launch
        jsr     $40000
between: lea    second,a0
        bsr.s   launch
done:   bra.s   done
launch: lea     $40000,a1
        moveq   #7,d0
copy:   move.b  (a0)+,(a1)+
        dbf     d0,copy
        jmp     $40000
first:  move.w  #1,d1
        nop
        rts
second: move.w  #2,d1
        rts
        dc.w    $ffff`;

  test('what is loaded over old code has counts of its own, and going back shows the old', () => {
    const { run } = guest(OVERLAYS);
    run('step 100');
    expect(run('map $40000').hits).toBe(1);
    expect(run('map $40006').kind).toBe('unknown');
    expect(run('map').absent).toBe(3);
    run('break between; rcontinue');
    expect([run('map $40000').hits, run('map $40006').hits]).toEqual([2, 2]);
  });

  test('an instruction whose operand is written to stays one instruction', () => {
    const { run } = guest(`
start:  addq.w  #1,fetch+2
fetch:  move.w  #0,d0
        bra.s   start`);
    run('step 60');
    expect([run('map fetch').hits, run('map').absent]).toEqual([20, 0]);
  });

  test('a patch shows at once', () => {
    const { run } = guest(COUNTER);
    run('step 10; map; poke.w loop $4e71');
    expect(run('map loop').hits).toBe(0);
  });
});

describe('going over the past', () => {
  test('counts the same in any number of pieces, and from the past too', () => {
    const { run, value } = guest(COUNTER);
    run('frame 1; map; step 7; map; frame 2; map; map; step 300');
    const count = value('d0');
    run('rstep 500');
    expect(run('map loop').hits).toBe(count);
  });

  test('counts nothing twice when two clients ask at once, or one is stopped', () => {
    const { run, value, target } = guest(COUNTER);
    run('frame 8');
    const stopped = execute(target, 'map');
    stopped.next();
    target.runner.interrupted = true;
    expect([...stopped].at(-1).data.reason).toBe('interrupted');
    target.runner.interrupted = false;
    const first = mappingOf(target).update();
    first.next();
    Array.from(mappingOf(target).update());
    Array.from(first);
    expect(run('map loop').hits).toBe(value('d0'));
  });

  test('goes on from where the past was changed', () => {
    const { run } = guest(GAME);
    run('frame 2; map; break hurt; rcontinue; poke.b flag 1; delete 1; step 20');
    expect(run('map never').hits).toBe(1);
  });
});

describe('its file', () => {
  function saved() {
    const session = guest(` section game,code_f${GAME}`);
    const map = session.file('guest.hbmap');
    session.run(`step 60; map save "${map}"`);
    const open = (options = {}, files = undefined) =>
      drive(openTarget({ file: session.file('guest.s'), ...options }, files));
    return { ...session, map, open };
  }

  test('is read by run only if it is named, and then counts once', () => {
    const { map, open } = saved();
    const { run } = open();
    expect(run('map hurt').hits).toBe(0);
    run(`step 60; map; map load "${map}"; map load "${map}"`);
    expect(run('map hurt').hits).toBe(6);
  });

  test('is read by a session that keeps things', () => {
    expect(saved().open({}, new Files(new Saves())).run('map hurt').hits).toBe(3);
  });

  test('follows the program to another address', () => {
    const { map, open, value: before } = saved();
    const { run, value } = open({ sizes: { fastKb: 1024 } });
    expect(value('start')).not.toBe(before('start'));
    run(`map load "${map}"`);
    expect(run('map walk').hits).toBe(2);
    expect(run('map score').width).toBe(4);
    expect(run('map callers jump').callers).toMatchObject([{ from: value('call') }]);
    expect(run('map refs actors+10').references).toHaveLength(2);
  });

  test('loses nothing when a session that knows less saves to it', () => {
    const { map, open } = saved();
    open().run(`step 2; map save "${map}"`);
    const { run } = open();
    run(`map load "${map}"`);
    expect([run('map hurt').hits, run('map speed').width]).toEqual([3, 2]);
  });

  test.each([
    ['is no map', () => 'notes'],
    ['reads up to 1', (text) => text.replace('"format":1', '"format":2')],
    ['is a damaged map', (text) => text.slice(0, -9)],
    ['is a damaged map', (text) => text.replace('"hits":1', '"hits":-1')],
  ])('that %s is neither loaded nor written over', (message, damage) => {
    const { map, attempt } = saved();
    const bytes = gzipSync(damage(gunzipSync(fs.readFileSync(map)).toString()));
    fs.writeFileSync(map, bytes);
    expect(attempt(`map load "${map}"`).text).toContain(message);
    expect(attempt(`map save "${map}"`).text).toContain('will not write over');
    expect(fs.readFileSync(map).equals(bytes)).toBe(true);
  });
});

test('a reach holds every address that it was given', () => {
  const property = fc.property(fc.array(fc.nat(0xffffff), { minLength: 1 }), (addresses) => {
    const reach = { first: addresses[0], last: addresses[0], stride: 0 };
    for (const address of addresses) extend(reach, address);
    expect(addresses.every((address) => reaches(reach, address))).toBe(true);
  });
  fc.assert(property, { seed: 1 });
});
