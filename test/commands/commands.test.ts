import fs from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { commandGroups } from '../../src/commands/index.ts';
import { Interpreter } from '../../src/commands/interpreter.ts';
import { commandsOf } from '../../src/commands/language/command.ts';
import { Status } from '../../src/commands/language/report.ts';
import { browse } from '../../src/questions/browser/rows.ts';
import { nearbyMapsOf } from '../../src/questions/map/nearby.ts';
import { COUNTER, guest, interpreterOf } from '../target/guest.ts';

describe('expressions', () => {
  test('have C precedence and unsigned operands', () => {
    const { run, value } = guest(COUNTER);
    run('set d1=-2; poke.l total $89abcdef');
    const answers = {
      '1 + 2 << 3': 24,
      '$10 + 0x10 + %10 + 10': 44,
      d1: 0xfffffffe,
      'D1.W': 0xfffe,
      'd1.b > 0': 1,
      '[total].l': 0x89abcdef,
      '[total + 1].w': 0xabcd,
      '[total+3].b': 0xef,
      'sp == a7 && a7 == usp': 1,
      '0 && 1/0': 0,
      'TOTAL - total': 0,
      "';'": 59,
    };
    expect(Object.fromEntries(Object.keys(answers).map((text) => [text, value(text)]))).toEqual(answers);
    expect(run('print 255').text).toBe('$ff = 255');
    expect(run('print -1').text).toBe('$ffffffff = -1');
  });

  test.each(['COLOR01 equ $182', 'color01 equ $dff182', ''])(
    "take a custom register for its offset when added to the chips' base, given %j",
    (definition) => {
      const { run, value } = guest(`${definition}\nCUSTOM equ $dff000\n${COUNTER}`);
      run('set a6=CUSTOM; set a5=CUSTOM+2');
      const sums = ['CUSTOM+COLOR01', 'COLOR01+a6', 'a6+COLOR00+2', 'COLOR01-2+a5', 'a6+(COLOR00+2)'];
      for (const place of ['COLOR01', 'COLOR00+2', ...sums]) {
        expect(run(`poke.w ${place} $123`).address, place).toBe(0xdff182);
      }
      run('step');
      expect(sums.map(value)).toEqual(sums.map(() => 0xdff182));
      expect(['COLOR01', 'COLOR01+1', '$124-COLOR01'].map(value)).toEqual([0x123, 0x124, 1]);
    },
  );

  test('take a custom register for its address only where one is wanted', () => {
    const { run, value } = guest('COLOR01 equ $182\nidle: bra.s idle');
    expect(run('poke.w COLOR01 $123').address).toBe(0xdff182);
    run('set cop1lc=$12340; poke.w DMACON $10');
    expect(['color01', 'COP1LC', '[DMACONR].w & $ff'].map(value)).toEqual([0x123, 0x12340, 0xe0]);
  });

  test('tell a label from the counter or the second word of the same name', () => {
    const { run, value } = guest('idle: bra.s idle\nframe: dc.w 77\nscreen: dc.w 0');
    run('frame 2');
    expect([value('frame'), value('[frame].w')]).toEqual([2, 77]);
    expect(run('expect screen == idle + 4')).toMatchObject({ command: 'expect', status: Status.Fine });
  });
});

describe('changing', () => {
  test('set changes only the part that it names', () => {
    const { run, value } = guest(COUNTER);
    run('set d2 = $11223344; set d2.w=-1; set d2.b=d2.b - $f0; set ccr=4');
    expect([value('d2'), value('sr')]).toEqual([0x1122ff0f, 4]);
    expect(run('set pc=store; step').symbol).toBe('store+6');
  });

  test('poke takes a list, in which a sign starts a value', () => {
    const { run } = guest(COUNTER);
    run('poke.b buffer 1 -1 5 - 2 %11, 4; poke.w buffer + 6 $1234 -2');
    expect(run('mem buffer 10').bytes).toEqual([1, 255, 3, 3, 4, 0, 0x12, 0x34, 0xff, 0xfe]);
  });

  test('a poke at the PC takes effect at once', () => {
    const { run, value } = guest(COUNTER);
    run('poke.w pc $7005; step');
    expect(value('d0')).toBe(5);
  });

  test('savemem and loadmem carry bytes through a file with a space in its name', () => {
    const { run, value, file } = guest(COUNTER);
    run(`poke.l buffer $41424344; savemem "${file('a b;c')}" buffer+1 3; loadmem '${file('a b;c')}' total`);
    expect(fs.readFileSync(file('a b;c'), 'latin1')).toBe('BCD');
    expect(value('[total].l')).toBe(0x42434400);
  });
});

describe('mistakes', () => {
  test.each([
    ['bogus', /no such command/],
    ['poke 1 2', /try poke\.b, poke\.w, poke\.l/],
    ['mem fc00d2', /write \$fc00d2/],
    ['mem', /ADDR is missing; usage: mem ADDR \[LEN\]/],
    ['continue $1000', /unexpected '\$1000'; usage: continue/],
    ['break loop+1', /is odd/],
    ['break loop when d0', /unexpected 'when d0'/],
    ['break loop if nothing', /'nothing' is not defined/],
    ['step -1', /N must be from 0/],
    ['print 1/0', /division by zero/],
    ['print [0]', /needs a size/],
    ['set total=1', /no register/],
    ['set d0.b=256', /from -128 to 255/],
    ['set pc=1', /is odd/],
    ['poke.b buffer 1 256', /from -128 to 255/],
    ['poke.w $500000 1', /no RAM at \$500000/],
    ['poke.l $c7fffe 1', /no RAM at \$c80000/],
    ['dump picture.jpg', /must end in one of \.png/],
    ['loadmem /no/such/file 0', /cannot read \/no\/such\/file: no such file/],
    ['speed fast', /usage: speed \[real\|warp\]/],
  ])('%s gives one line, changes nothing and drops what follows', (line, message) => {
    const { all, run } = guest(COUNTER);
    const state = () => [run('regs').data, run('mem buffer').bytes, run('breaks').data];
    const before = state();
    expect(all(`${line}; step`)).toMatchObject([
      { status: Status.Mistake, lines: [expect.stringMatching(message)] },
    ]);
    expect(state()).toEqual(before);
  });

  test('no line throws', () => {
    const { target } = guest(COUNTER);
    target.runner.frameLimit = 3;
    const confined = new Interpreter({ target, speed: 'real' }, { isConfined: true });
    const all = (line) => [...confined.execute(line)].filter(Boolean);
    const names = commandsOf(commandGroups)
      .map(({ name }) => name)
      .filter((name) => name !== 'quit');
    const pieces =
      'loop d0 pc sr=  = if [ ].w ( ) , - * / << 0 1 7 $ffffff $ffffffffff " constructor __proto__'.split(
        ' ',
      );
    const words = fc.array(fc.constantFrom(...pieces), { maxLength: 5 });
    const property = fc.property(fc.constantFrom(...names), words, (name, rest) => {
      expect(all(`${name} ${rest.join(' ')}`)).toHaveLength(1);
    });
    fc.assert(property, { seed: 1, numRuns: 3000 });
  });
});

describe('the console', () => {
  test('an empty line repeats a step or continues a listing, and nothing else', () => {
    const { run, all, value } = guest(COUNTER);
    run('step');
    expect(run('').symbol).toBe('store');
    run('disasm start 2');
    expect(run('').address).toBe(value('store'));
    run('mem total 4');
    expect(run('').address).toBe(value('buffer'));
    run('poke.b buffer 1');
    expect(all('')).toEqual([]);
  });

  test('completes commands and names', () => {
    const { target } = guest(COUNTER);
    expect(interpreterOf(target).complete('step; disa')).toEqual([
      'step; disable',
      'step; disasm',
      'step; disasm.code',
    ]);
    expect(interpreterOf(target).complete('break f')).toEqual(['break fill']);
    expect(interpreterOf(target).complete('print [to')).toEqual(['print [total']);
  });

  test('help explains every command', () => {
    const { run } = guest(COUNTER);
    for (const { name, example } of commandsOf(commandGroups))
      expect(run(`help ${name}`).lines).toContain(`  Example: ${example}`);
  });

  test('a routine lends its name to its address before a local label does', () => {
    expect(guest(' nop\nwait:\n.again: bra.s .again').run('step').symbol).toBe('wait');
  });

  test('a listing reaches back over instructions of any length', () => {
    const { target, value } = guest(COUNTER);
    const rows = browse(target, { mapAt: (at) => nearbyMapsOf(target).at(at) }, value('store+6'), 4, 3);
    expect(rows.map(({ label, operands }) => label ?? operands)).toEqual(['start', 'loop', 'store', 'loop']);
  });
});

describe('scripts', () => {
  test('a mistake names its file and line, and ends every script around it', () => {
    const { all, value, file } = guest(COUNTER);
    fs.writeFileSync(file('inner'), '# a comment\n; another\n\nset d1=1 # why\noops\nset d1=2');
    fs.writeFileSync(file('outer'), `source ${file('inner')}\nset d1=3`);
    expect(all(`source ${file('outer')}; set d1=4`)[1].text).toContain(
      `${file('inner')}:5: 'oops': no such command`,
    );
    expect(value('d1')).toBe(1);
  });

  test('a script that reads itself is refused', () => {
    const { all, file } = guest(COUNTER);
    fs.writeFileSync(file('self'), `source ${file('self')}\n`.repeat(2));
    expect(all(`source ${file('self')}`)[0].text).toMatch(/nested 16 deep/);
  });

  test('a failed expect shows both sides, and the commands go on', () => {
    const [failed, next] = guest(COUNTER).all('expect d1 + 16 == 3; expect 1');
    expect(failed.text).toBe('expect failed: d1 + 16 == 3 (left is $10 = 16, right is $3 = 3)');
    expect([failed.status, next.status]).toEqual([Status.Failed, Status.Fine]);
  });
});
