import fs from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { bootableAdf } from '../../../src/formats/disks/boot-block.ts';
import { encodeBinary } from '../../../src/formats/programs/binary.ts';
import { readElfFile, SymbolType } from '../../../src/formats/programs/elf-file.ts';
import { decodeHunk } from '../../../src/formats/programs/hunk-reader.ts';
import { encodeHunk } from '../../../src/formats/programs/hunk.ts';
import { openTarget } from '../../../src/target/loading/open.ts';
import { build, hex, seededNumbers } from '../../asm/helpers.ts';
import { CRUNCHED } from '../guests.ts';
import { drive, guest, scratch } from '../../target/guest.ts';

/** Nothing but running shows that `hidden` is code, and that `looks` is not. */
const GAME = `
start:  lea     $dff000,a6
        lea     state(pc),a5
        move.l  #hidden+$100,d0
        sub.l   #$100,d0
        move.l  d0,a0
        jsr     (a0)
        move.w  looks(pc),d1
        move.l  next(pc),a1
        move.w  (a5),$180(a6)
done:   bra.s   done
looks:  dc.w    $7001,$4e75
state:  dc.w    3
next:   dc.l    state
        section more,data
hidden: dc.w    $103c,$ff80
        subq.w  #1,(a5)
        rts`;

function stripped(source) {
  const original = encodeHunk({ ...build(source), symbols: [], lines: [] });
  const file = scratch({ game: original });
  const session = drive(openTarget({ file: file('game') }));
  const exported = (name, range = '') => {
    const report = session.run(`export "${file(name)}" ${range}`);
    return { report, text: fs.readFileSync(file(name), 'utf8') };
  };
  return { ...session, file, original, exported };
}

const linesOf = (text) => text.split('\n').map((line) => line.trim().replace(/\s+/g, ' '));
const sectionsOf = (bytes) =>
  decodeHunk(bytes).sections.map(({ bytes, relocations, ...rest }) => ({
    ...rest,
    bytes: hex(bytes),
    relocations: relocations.toSorted((a, b) => a.offset - b.offset),
  }));

describe('an executable', () => {
  test('comes back as it was loaded, with what ran as code and with the notes', () => {
    const { run, exported, original } = stripped(GAME);
    run('step 20; label lives a5; label main pc; comment pc waits; comment lives+1 "the low; byte"');
    const { text, report } = exported('game.s');
    expect(report).toMatchObject({ kind: 'program', format: 'hunk', ran: 13, leftOut: 0 });
    expect(linesOf(text)).toEqual(
      expect.arrayContaining([
        'lea lives(pc),a5',
        'bra.s main ; waits',
        'move.b #$ff80.w,d0',
        'subq.w #1,(a5) ; lives',
        'move.w (a5),$180(a6) ; lives, COLOR00',
        'dc.w $7001',
        'dc.b $03 ; the low; byte',
        'dc.l lives',
      ]),
    );
    expect(sectionsOf(encodeHunk(build(text)))).toEqual(sectionsOf(original));
  });

  test('comes back from a saved state too', () => {
    const { run, file, original } = stripped(GAME);
    run(`step 2; save "${file('game.state')}"`);
    drive(openTarget({ file: file('game.state') })).run(`step 20; export "${file('game.s')}"`);
    expect(sectionsOf(encodeHunk(build(fs.readFileSync(file('game.s'), 'utf8'))))).toEqual(
      sectionsOf(original),
    );
  });

  test('has as code what ran from a copy', () => {
    const { run, exported } = stripped(`
start:  lea     far,a0
        movem.l (a0),d0-d3
        movem.l d0-d3,$40000
        jmp     $40000
        section far,data
far:    move.l  #$12345678,d4
        move.l  d4,$50000
        nop
stay:   bra.s   stay`);
    run('step 10');
    expect(linesOf(exported('game.s').text)).toContain('move.l #$12345678,d4');
  });

  test('is not taken for a packed one for calling many library vectors', () => {
    const { run, exported } = stripped(`
start:  lea     $40000,a0
        moveq   #40,d0
.make:  move.w  #$4ef9,(a0)
        move.l  SYSTEM_RTS,2(a0)
        jsr     (a0)
        addq.l  #6,a0
        dbf     d0,.make
done:   bra.s   done
SYSTEM_RTS equ  $50000`);
    const [rts] = run('find.w $4e75 in $e00000 $10000').addresses.slice(-1);
    run(`poke.l $50000 ${rts}; step 400`);
    expect(exported('game.s').report).toMatchObject({ kind: 'program', leftOut: 0 });
    expect(run('map routines').routines).toHaveLength(1);
  });

  test('that unpacks to a fixed address comes as the memory that ran and was used', () => {
    const { run, exported, target } = stripped(`
start:  lea     packed,a0
        lea     $40000,a1
        moveq   #(ends-packed)/2-1,d0
.next:  move.w  (a0)+,d1
        not.w   d1
        move.w  d1,(a1)+
        dbf     d0,.next
        jmp     $40000
packed: dcb.w   12,~$5282
        dc.w    ~$23c2,~5,~0,~$60fe
ends:`);
    run('step 200');
    const { text, report } = exported('game.s');
    expect(report).toMatchObject({ kind: 'memory', format: 'bin' });
    expect(linesOf(text)).toEqual(
      expect.arrayContaining(['addq.l #1,d2', 'move.l d2,data_50000', 'dc.l $0000000c']),
    );
    for (const { origin, bytes } of build(text).sections.slice(1))
      expect(hex(bytes)).toBe(hex(target.machine.peekBytes(origin, bytes.length)));
  });

  test('that is packed comes unpacked, with labels for its pointers, and runs', () => {
    const { run, exported, file } = stripped(CRUNCHED);
    run('frame 2; label lives a5');
    const { text, report } = exported('again.s');
    expect(report).toMatchObject({ kind: 'unpacked', format: 'hunk', starts: true });
    expect(linesOf(text)).toContain('lea lives,a5');
    const again = drive(openTarget({ file: file('again.s') }));
    again.run('frame 2');
    expect(again.value('[lives].w')).toBe(2);
  });
});

describe('a game that has taken the machine over', () => {
  /** It counts blanks and a timer's interrupts, reads a table that it put over the system's block, and has moved the head. */
  const TAKEOVER = `
        dc.b    "DOS",0
        dc.l    0,880
        lea     $dff000,a6
        move.w  #$7fff,$9a(a6)
        lea     super(pc),a0
        move.l  a0,$80.w
        trap    #0
super:  lea     $7f000,sp
        move.l  #$01800f00,$60000
        move.l  #-2,$60004
        move.l  #$60000,$80(a6)
        move.w  #$1234,$c01000
        lea     $50000,a5
        lea     blank(pc),a0
        move.l  a0,$6c.w
        lea     timer(pc),a0
        move.l  a0,$78.w
        move.b  #$f5,$bfd100
        move.b  #$f4,$bfd100
        move.b  #$f5,$bfd100
        move.b  #$ff,$bfd100
        move.b  #0,$bfd400
        move.b  #$10,$bfd500
        move.b  #$81,$bfdd00
        move.b  #1,$bfde00
        move.w  #$e020,$9a(a6)
        move.w  #$2000,sr
idle:   move.w  $c01000,d5
        bra.s   idle
blank:  addq.w  #1,(a5)
        move.w  #$20,$9c(a6)
        rte
timer:  addq.w  #1,2(a5)
        tst.b   $bfdd00
        move.w  #$2000,$9c(a6)
        rte`;

  test('runs on from the moment of its export', () => {
    const file = scratch({ 'game.adf': bootableAdf(encodeBinary(build(TAKEOVER))) });
    const { run, target } = drive(openTarget({ file: file('game.adf') }));
    run('frame 10');
    expect(run(`export "${file('again.s')}"`)).toMatchObject({ kind: 'memory', starts: true });
    const again = drive(openTarget({ file: file('again.s'), disks: [file('game.adf')] }));
    again.run(`until ${target.pc}`);
    const registers = ({ machine }) => ['d0', 'd5', 'a5', 'a7', 'sr'].map((name) => machine.register(name));
    expect(registers(again.target)).toEqual(registers(target));
    expect(again.target.machine.drives.status(0).cylinder).toBe(target.machine.drives.status(0).cylinder);
    for (const each of [{ run }, again]) each.run('frame 5');
    const [blanks, ticks] = [0x50000, 0x50002].map((address) => target.machine.peek(address, 2));
    expect(again.value('[$50000].w')).toBe(blanks);
    expect(Math.abs(again.value('[$50002].w') - ticks)).toBeLessThanOrEqual(1);
    expect(again.value('d5.w')).toBe(0x1234);
    expect(again.target.machine.chips.customRegister(0x180)).toBe(0xf00);
  });

  test('ends where its RAM does, though a mirror follows', () => {
    const atTheTop = TAKEOVER.replace('#$1234,$c01000', '#$1234,$7fffe');
    const file = scratch({ 'game.adf': bootableAdf(encodeBinary(build(atTheTop))) });
    const { run } = drive(openTarget({ file: file('game.adf') }));
    run(`frame 10; export "${file('again.s')}"`);
    const { sections } = build(fs.readFileSync(file('again.s'), 'utf8'));
    const top = sections.find(({ origin, size }) => origin < 0x80000 && origin + size >= 0x80000);
    expect(top.origin + top.size).toBe(0x80000);
  });
});

describe('a range', () => {
  test('names what lies outside it, and its relocated pointers', () => {
    const { run, file } = guest(GAME);
    run(`step 20; export "${file('part.s')}" start done-start; export "${file('next.s')}" state 6`);
    const part = linesOf(fs.readFileSync(file('part.s'), 'utf8'));
    expect(part).toEqual(
      expect.arrayContaining(['lea state(pc),a5', expect.stringMatching(/^state equ \$/)]),
    );
    expect(linesOf(fs.readFileSync(file('next.s'), 'utf8'))).toContain('dc.l state');
  });

  test('of any bytes, run and named anywhere, assembles to that memory', () => {
    const { run, attempt, exported, target } = stripped(GAME);
    const property = fc.property(
      fc.integer(),
      fc.nat(200),
      fc.integer({ min: 1, max: 400 }),
      (seed, from, length) => {
        const next = seededNumbers(seed);
        const bytes = Buffer.from(Array.from({ length: 600 }, () => next() >>> 8));
        for (let at = 0; at < 596; at += 2 + (next() % 8) * 2)
          bytes.writeUInt32BE(0x40000 + (next() % 600), at);
        target.machine.pokeBytes(0x40000, bytes);
        target.names.add({ name: `name${next() % 20}`, value: 0x40000 + (next() % 600), isLabel: true });
        run(`comment $40000+${next() % 600} note`);
        for (let tries = 0; tries < 10; tries++) {
          for (const name of ['a0', 'a1', 'a2', 'a3', 'a7'])
            target.machine.setRegister(name, 0x40000 + (next() % 280) * 2);
          target.machine.setRegister('pc', 0x40000 + (next() % 290) * 2);
          attempt('step');
        }
        const { text } = exported('part.s', `$40000+${from} ${length}`);
        expect(hex(encodeBinary(build(text)))).toBe(hex(target.machine.peekBytes(0x40000 + from, length)));
      },
    );
    fc.assert(property, { seed: 1, numRuns: 25 });
  });

  test.each([
    ['part.txt', 'must end in .s'],
    ['part.s $dff000 2', 'no RAM or ROM at $dff000'],
    ['part.s $1000', 'LEN is missing'],
    ['guest.s', 'it is an input'],
  ])('export %s is refused', (rest, message) => {
    const { attempt, file } = guest(GAME);
    expect(attempt(`export ${file()}/${rest}`).text).toContain(message);
  });
});

test('an ELF has memory as it is, with routines as functions and names on data', () => {
  const { run, value, file, target } = stripped(GAME);
  run(`step 20; label lives a5; label screen $20000; export "${file('game.elf')}"`);
  const { parts, symbols, entry } = readElfFile(fs.readFileSync(file('game.elf')));
  const [code, more] = target.layout.bases;
  expect(entry).toBe(code);
  expect(parts[1].address).toBe(code);
  expect(parts[1].data.readUInt16BE(value('lives') - code)).toBe(2);
  expect(symbols).toEqual(
    expect.arrayContaining([
      {
        name: `sub_${more.toString(16).padStart(6, '0')}`,
        value: more,
        size: 8,
        type: SymbolType.Function,
        part: 2,
      },
      { name: 'lives', value: value('lives'), size: 2, type: SymbolType.Object, part: 1 },
      expect.objectContaining({ name: 'screen', value: 0x20000 }),
    ]),
  );
});

test('the names for Ghidra have the routines that ran and the comments, and load again', () => {
  const { run, file } = stripped(GAME);
  run(
    `step 20; label lives a5; comment lives "three; at first"; comment pc waits; hooks export "${file('out.txt')}"`,
  );
  expect(fs.readFileSync(file('out.txt'), 'utf8').trim().split('\n').sort()).toEqual([
    'lives 0x0021f02c l ; three; at first',
    'note_21f026 0x0021f026 l ; waits',
    'sub_21f000 0x0021f000 f',
    'sub_21f034 0x0021f034 f',
  ]);
  const { names } = openTarget({ file: file('game'), noNames: true, hooks: [file('out.txt')] });
  expect(names.commentAt(names.find('lives').value)).toBe('three; at first');
});

test('a commented name that could be a hex number is not taken for a line of nm', () => {
  const { run, file, value } = stripped(GAME);
  fs.writeFileSync(file('names.txt'), 'fade 0x00040000 f ; slowly\n');
  run(`hooks load "${file('names.txt')}"`);
  expect(value('fade')).toBe(0x40000);
});
