import fs from 'node:fs';
import { expect, test } from 'vitest';
import { openTarget } from '../../../src/target/loading/open.ts';
import { drive } from '../../target/guest.ts';
import { install, ran } from './slaves.ts';

const TRUE = 0xffffffff;

test('a slave is entered with the machine as the autodoc describes it', () => {
  const { values, value, hex, target } = install('', { expansion: 0x3000 });
  expect(values('pc sr ssp usp d3 [$dff002].w&$7ff [$dff01c].w')).toEqual([
    value('entry'),
    0x2000,
    0x20000,
    0x1fc00,
    0xd3d3d3d3,
    0,
    0,
  ]);
  expect([hex(0, 8), hex(0xffe, 8), hex(0x1fffe, 2)]).toEqual([
    '00000000f0000001',
    'ccccfffffffecccc',
    'cccc',
  ]);
  expect(hex(value('[expansion].l') + 0x2ffe, 2)).toBe('dddd');
  expect(value('[keys+1].b')).toBe(0x59);
  expect(value('slave')).toBeGreaterThanOrEqual(value('[expansion].l') + 0x3000);
  expect(target.notes).toContain('for the WHDLoad slave, using --chip 512 --slow 512 --fast 64');
});

test.each([1, 4, 8, 10, 16, 19])(
  'a slave of version %i keeps the code that follows its structure',
  (version) => {
    expect(ran(' moveq #7,d2', { version }).value('d2')).toBe(7);
  },
);

test('RAM follows from the slave, unless it is given', () => {
  const open = (header, sizes) => install('', { ...header, options: { sizes } });
  expect(open({ base: 0x81000, expansion: 0x80000 }).target.machine.config).toMatchObject({
    chipKb: 1024,
    fastKb: 1024,
  });
  expect(open({ expansion: 0x80000 }, { fastKb: 0 }).value('[expansion].l')).toBe(0xc00000);
  expect(open({ expansion: -0x100000 }, { fastKb: 0 }).value('[expansion].l')).toBe(0);
  expect(() => open({ expansion: 0x100000 }, { fastKb: 0 })).toThrow('needs 1024 KiB of expansion memory');
  expect(() => open({ base: 0x100000 }, { chipKb: 512 })).toThrow('needs 1024 KiB of chip RAM');
  expect(open({ flags: 0x1000 }).hex(0x400, 2)).toBe('0000');
});

test.each([
  [{ flags: 0x10 }, 'needs a 68020,'],
  [{ flags: 0x30 }, 'needs a 68020 and the AGA chips'],
  [{ texts: { kick: '34005.a500' } }, 'needs the Kickstart image kick34005.a500'],
  [{ base: 0 }, 'base memory cannot be'],
  [{ options: { args: ['CUSTOM6=1'] } }, "'CUSTOM6=1' is no option"],
  [{ options: { args: ['CUSTOM1=yes'] } }, 'CUSTOM1 takes a number'],
])('%j is refused', (header, words) => expect(() => install('', header)).toThrow(words));

test('notes give the name and the options, as text', () => {
  const texts = { name: 'Game\x1b', info: 'by\nus', config: 'BW;C1:X:Lives:2;C3:L:Level:one,two;' };
  const { notes } = install('', { texts }).target;
  expect(notes).toContain('Game?; by; us');
  expect(notes.at(-1)).toMatch(/takes BUTTONWAIT, CUSTOM1=4 \(Lives\), CUSTOM3=N \(Level: 0 one, 1 two\)$/);
});

test("the icon's tool types are the defaults", () => {
  const long = (value) => Buffer.of(0, 0, 0, value);
  const icon = (...toolTypes) =>
    Buffer.concat([
      Buffer.concat([Buffer.of(0xe3, 0x10)], 78).fill(1, 54, 58),
      long(4 * toolTypes.length + 4),
      ...toolTypes.flatMap((text) => [long(text.length + 1), Buffer.from(`${text}\0`)]),
    ]);
  const files = {
    'Game.info': icon(
      'Slave=game.slave',
      'PRELOAD',
      'Custom1=3',
      'CUSTOM2=4',
      '(CUSTOM3=5)',
      'CUSTOM4=?',
      'NTSC',
    ),
    'Other.info': icon('SLAVE=Other.slave', 'CUSTOM5=1'),
    'Bad.info': 'text',
  };
  const { target } = install('', { files, options: { args: ['CUSTOM2=9'] } });
  expect(target.os.standIn.launch.slaveOptions.customs).toEqual([3, 9, 0, 0, 0]);
  expect(target.machine.config.ntsc).toBe(true);
  expect(target.notes).toContain('its icon sets Custom1=3 CUSTOM2=4 NTSC');
});

test('Control and GetCustom give the arguments and the machine', () => {
  const tags = [0, 1, 2, 6, 7, 11, 22].map((tag) => `tag${tag}: dc.l $88000000+${tag},1`);
  const { values, value, text } = ran(
    ` lea tag0(pc),a0\n call Control\n move.l d0,d2\n moveq #4,d0\n lea $2000,a0\n call GetCustom`,
    {
      data: `${tags.join('\n')}\n dc.l 0`,
      options: { args: ['preload', 'Custom1', '$10', 'CUSTOM5=-1', 'ButtonWait', 'CUSTOM=a=bc'] },
    },
  );
  const answers = [0, 1, 2, 6, 7, 11].map((tag) => value(`[tag${tag}+4].l`) >>> 0);
  expect(answers).toEqual([0, 709379, 0x21000, TRUE, 16, TRUE]);
  expect([0x10, 0x90].map((key) => text(value('[tag22+4].l') + key, 1))).toEqual(['q', 'Q']);
  expect([...values('d2 d0'), text(0x2000, 4)]).toEqual([TRUE, 0, 'a=b\0']);
});

test.each([
  [' pea -1', 'exit', 'returned 0'],
  [' pea 9', 'crash', 'of a version that it does not know'],
  [' pea name_text(pc)\n pea 205\n pea 1', 'crash', 'could not read Game: object not found'],
  [' pea name_text(pc)\n pea 43', 'crash', 'gave up: Game'],
  [' move.l 4.w,a6\n jsr -552(a6)', 'crash', 'address error'],
])('%j ends the game', (code, reason, words) => {
  const outcome = install(`${code}\n jmp _Abort(a5)`, { texts: { name: 'Game' } }).attempt('frame 2');
  expect([outcome.reason, outcome.text]).toEqual([reason, expect.stringContaining(words)]);
});

test('with no handler of the game, interrupts are answered and the quit key ends it', () => {
  const { run, attempt } = install(' move.w #$c028,$dff09a', { options: { args: ['QUITKEY=$45'] } });
  expect(run('key a; key f10; frame 20').reason).toBe('done');
  expect(attempt('key esc; frame 20').reason).toBe('exit');
});

test('Delay keeps the registers, and waits its time or for a button', () => {
  const code = ' moveq #10,d0\n call Delay';
  const { values } = ran(code);
  expect(values('frame d0 d1 d2 a7')).toEqual([50, 10, 0xd1d1d1d1, 0xd2d2d2d2, 0x20000]);
  const { run, value } = install(code);
  run('frame 5; wire button right down; frame 5');
  expect(value('pc')).not.toBe(value('done'));
  run('wire button right up; frame 1');
  expect(value('pc')).toBe(value('done'));
});

test('ReadJoyPort reads the joystick', () => {
  const { run, value } = install('again: moveq #1,d0\n call ReadJoyPort\n move.l d0,d2\n bra again');
  run('joy hold up left fire; frame 1');
  expect(value('d2')).toBe(0x3040000a);
});

test('VSNPrintF cuts its text, and Log prints', () => {
  const { values, text, target } = ran(
    ` move.w #4242,-(sp)\n named Log,"n=%d"
      lea name_text(pc),a1\n move.l sp,a2\n lea $2000,a0\n moveq #4,d0\n call VSNPrintF`,
    { texts: { name: '<%d>' } },
  );
  expect([...values('d0 a0'), text(0x2000, 4)]).toEqual([6, 0x2003, '<42\0']);
  expect(Buffer.from(target.os.host.takeOutput()).toString()).toBe('n=4242\n');
});

test('a load takes time, and going back, saved states and reset all meet it again', () => {
  const files = { big: Buffer.alloc(0x10000, 7) };
  const code = ' moveq #1,d0\n call Delay\n lea $2000,a1\n named LoadFile,"big"';
  const { run, value, file } = install(code, { files });
  run(`frame 2; save "${file('early.state')}"; until done`);
  const [cycle, frame] = [value('cycle'), value('frame')];
  expect(frame).toBeGreaterThan(6);
  run('rewind 5');
  expect(value('[$2000].b')).toBe(0xcc);
  const again = drive(openTarget({ file: file('early.state') }));
  for (const [session, line] of [
    [{ run, value }, 'until done'],
    [again, 'until done'],
    [again, 'reset; until done'],
  ]) {
    session.run(line);
    expect([session.value('[$11fff].b'), session.value('d0')]).toEqual([7, 0x10000]);
    if (line === 'until done') expect(session.value('cycle')).toBe(cycle);
  }
  expect(fs.readFileSync(file('big'))).toEqual(files.big);
});
