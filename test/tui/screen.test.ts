import { EventEmitter, once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import fc from 'fast-check';
import { PNG } from 'pngjs';
import { describe, expect, it, onTestFinished } from 'vitest';
import { Mark } from '../../src/debugger/pictures/contour.ts';
import { hex, hexDigits } from '../../src/debugger/text.ts';
import { toRgb24 } from '../../src/formats/blocks.ts';
import { markColours } from '../../src/tui/panes/contour.ts';
import { PRELUDE } from '../os/programs.ts';
import { eventually, FakeTerminal } from './fake-terminal.ts';

const STARTED = 'speed warp; frame 100';
/** A cell on the face of the sample's zoom-in button, at quarter scale. */
const BUTTON = [56, 11] as const;

async function paused(columns = 120, rows = 40, commands = STARTED): Promise<FakeTerminal> {
  const screen = new FakeTerminal(columns, rows, commands);
  await screen.shows('Paused');
  await screen.press('');
  return screen;
}

function enterEmptyFolder(): void {
  const before = process.cwd();
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'halfbrite-'));
  process.chdir(folder);
  onTestFinished(() => {
    process.chdir(before);
    fs.rmSync(folder, { recursive: true });
  });
}

/** The cells that differ from the frame averaged over squares of `size` pixels. */
function wrongCells(screen: FakeTerminal, size: number, left = 0, top = 0): string[] {
  const { width, height, colours } = screen.session.picture('window');
  const wrong = [];
  for (let y = 0; y < height / size; y++) {
    for (let x = 0; x < width / size; x++) {
      const square = Array.from({ length: size * size }, (_, at) =>
        toRgb24(colours[(y * size + Math.floor(at / size)) * width + x * size + (at % size)]),
      );
      const channel = (shift: number) =>
        Math.round(square.reduce((sum, rgb) => sum + ((rgb >> shift) & 255), 0) / square.length) << shift;
      const shown = screen.halves(left + x, top + (y >> 1))?.[y & 1];
      if (shown !== (channel(16) | channel(8) | channel(0))) wrong.push(`${x},${y}`);
    }
  }
  return wrong;
}

/** Paused at 120x40, once the whole picture has arrived and nothing follows it. */
async function painted(): Promise<FakeTerminal> {
  const screen = await paused();
  await eventually(() => expect(wrongCells(screen, 4)).toEqual([]));
  await screen.press('');
  return screen;
}

function isGreen(rgb = 0): boolean {
  return ((rgb >> 8) & 255) > Math.max(rgb >> 16, rgb & 255);
}

describe('the picture', () => {
  it('takes the top left 80x25 cells of 120x40, beside every pane', async () => {
    const screen = await paused();
    await eventually(() => expect(wrongCells(screen, 4)).toEqual([]));
    for (const title of ['Registers', 'Clocks', 'Contour'])
      expect((await screen.shows(title)).x).toBeGreaterThan(80);
    for (const title of ['Disassembly', 'Console', 'q quit'])
      expect((await screen.shows(title)).y).toBeGreaterThan(24);
  });

  it('comes back whole after the help and a grown console, and follows a resize', async () => {
    const screen = await paused();
    for (const [keys, text] of [
      ['?', 'step over a subroutine'],
      [':mem 0 400\r', '$000100'],
    ]) {
      screen.type(keys);
      await screen.shows(text);
      expect(wrongCells(screen, 4)).not.toEqual([]);
      screen.type('\x1b');
      await eventually(() => expect(wrongCells(screen, 4)).toEqual([]));
    }
    screen.resize(200, 61);
    await eventually(() => expect(wrongCells(screen, 2)).toEqual([]));
  });

  it('leaves every cell as a redraw would, after any resizes, popups and steps', async () => {
    const screen = await paused();
    const cells = () =>
      screen.lines.map((_, y) =>
        Array.from({ length: screen.terminal.cols }, (_, x) => {
          const cell = screen.cell(x, y);
          return screen.halves(x, y) ?? [cell.getChars().trim(), cell.getFgColor(), cell.getBgColor()];
        }).join(),
      );
    const key = fc.constantFrom(
      ...'\tz_+-?sc',
      '\t\t\t',
      '\x1b[C',
      '\x1b[B',
      ':mem 0 200\r',
      '\x1b\x1b[<35;1;1M',
    );
    const size = fc.tuple(fc.integer({ min: 50, max: 210 }), fc.integer({ min: 12, max: 62 }));
    const turn = fc.tuple(size, fc.array(key, { minLength: 4 }));
    for (const [[columns, rows], keys] of fc.sample(turn, { seed: 2, numRuns: 8 })) {
      screen.resize(columns, rows);
      for (const typed of keys) await screen.press(typed);
      const before = cells();
      await screen.press('\x0c');
      expect(before).toEqual(cells());
    }
  });

  it('is exact when it fills 320x100 cells', async () => {
    const screen = await paused(320, 100);
    await screen.press('z');
    await eventually(() => expect(wrongCells(screen, 1)).toEqual([]));
    screen.click(7, 3);
    expect(await screen.shows('Pixel 7,7')).toMatchObject({ y: 99 });
    expect(wrongCells(screen, 1).filter((pixel) => !/,19[89]$/.test(pixel))).toEqual([]);
  });

  it('tells of a pixel that is clicked while paused, also when zoomed and panned', async () => {
    const screen = await paused();
    const colourAt = (x: number, y: number) => hex(screen.session.picture('window').colours[y * 320 + x], 3);
    screen.click(...BUTTON);
    await screen.shows(`Pixel 226,92 is ${colourAt(226, 92)}`);
    screen.type('++');
    await screen.shows('at 100%');
    screen.type('\x1b[C');
    await eventually(() =>
      expect(screen.halves(0, 0)?.[0]).toBe(
        toRgb24(screen.session.picture('window').colours[75 * 320 + 140]),
      ),
    );
    await eventually(() => {
      screen.click(0, 0);
      expect(screen.text).toContain(`Pixel 140,76 is ${colourAt(140, 76)}`);
    });
  });
});

describe('a session with the realm sample', () => {
  it('goes by keys from a pixel to its routine, what that read, and the moment', async () => {
    const screen = await paused(120, 40, `${STARTED}; click 240,70`);
    screen.click(...BUTTON);
    await screen.shows('<colorize_button>: b');
    screen.type('r');
    await screen.shows('<color_replacement_table');
    screen.type('1');
    await screen.shows('<contour_bitmap> 320x200');
    screen.type('j');
    await screen.shows('> who go');
    await eventually(() => expect(screen.session.history.inPast).toBe(true));
    expect(screen.session.names.symbol(screen.session.pc)).toMatch(/^colorize_button/);
  });

  it('clicks a button, stops in the fill, steps, dumps and goes on', async () => {
    enterEmptyFolder();
    const screen = await paused();
    const { session } = screen;
    expect(isGreen(screen.halves(...BUTTON)?.[0])).toBe(false);

    screen.type(' :break fill\r\x1b');
    await screen.shows('breakpoint 1 at');
    await screen.shows('Running');
    screen.click(...BUTTON);
    await screen.shows(/Stopped +breakpoint 1 at \$\w+ <colorize_button>/);
    await screen.shows(`●► ${hex(session.pc)}`);
    await screen.shows('colorize_button:');

    screen.type('s');
    await screen.shows(/Paused +at \$\w+ <colorize_button\+4>/);
    const highlighted = async (name: 'a7' | 'd7') => {
      const { x, y } = await screen.shows(
        `${name.toUpperCase()} ${hexDigits(session.machine.register(name), 8)}`,
      );
      return !screen.cell(x + 3, y).isFgDefault();
    };
    expect([await highlighted('a7'), await highlighted('d7')]).toEqual([true, false]);

    screen.type('d');
    await screen.shows('wrote halfbrite-001.png');
    expect(PNG.sync.read(fs.readFileSync('halfbrite-001.png'))).toMatchObject({ width: 320, height: 200 });

    screen.type(' ');
    await eventually(() => expect(isGreen(screen.halves(...BUTTON)?.[0])).toBe(true));
    screen.type('q');
    expect(await screen.ended).toBeUndefined();
  });

  it('marks in the contour pane the place that the fill read last', async () => {
    const screen = new FakeTerminal(120, 40, `${STARTED}; break fill; click 226,92`);
    await screen.shows('Stopped');
    /** How far the mark is to the left of the start point's. */
    const gap = () => {
      const columnOf = (colour: number) =>
        screen.lines.flatMap((_, y) =>
          Array.from({ length: 40 }, (_, x) => 80 + x).filter((x) =>
            screen.halves(x, y)?.includes(toRgb24(colour)),
          ),
        )[0];
      return columnOf(markColours[Mark.Start]) - columnOf(markColours[Mark.Tested]);
    };
    await screen.shows('start 241,53');
    screen.type(':until colorize_button.walk_left\r\x1b' + 's'.repeat(6));
    await screen.shows('read 240,53');
    expect(gap()).toBe(1);
    screen.type('s'.repeat(7 * 3));
    await screen.shows('read 237,53');
    expect(gap()).toBe(4);
    screen.type(':frame 50\r');
    await screen.shows(/Contour .* 320x200/);
    await screen.shows(/[⠁-⣿]{5}/);
  });

  it('zooms the contour pane to a gap that a check has found', async () => {
    const screen = await paused();
    screen.type(':poke.b contour_bitmap+70*40+27 0; contour check\r\x1b');
    await screen.shows('gap 220,70');
  });

  it('lays the contour over the display, with its one-pixel lines at full strength', async () => {
    const screen = await painted();
    const leftSideOfButton = () => screen.halves(220 / 4, 72 / 8);
    const before = leftSideOfButton();
    screen.type('c');
    const outline = toRgb24(markColours[Mark.Outline]);
    await eventually(() => expect(leftSideOfButton()).toEqual([outline, outline]));
    screen.type('c');
    await eventually(() => expect(leftSideOfButton()).toEqual(before));
  });

  it('sets and clears a breakpoint on the selected line', async () => {
    const screen = await paused(120, 40, `${STARTED}; set pc=colorize_button`);
    const second = screen.session.pc + 4;
    screen.type('\x1b[Bb');
    await screen.shows(`●  ${hex(second)}`);
    expect(screen.session.breakpoints.all.map(({ address }) => address)).toEqual([second]);
    screen.type('\x1b[20~');
    await screen.shows('deleted breakpoint 1');
    expect(screen.text).not.toContain('●');
  });

  it('reaches every pane of 80x24 with Tab, with the PC and the console in sight', async () => {
    const screen = await paused(80, 24);
    for (const title of ['Registers', 'Clocks', 'Contour']) {
      screen.type('\t');
      await screen.shows(title);
      await screen.shows(`► ${hex(screen.session.pc)}`);
      await screen.shows('Console');
    }
  });

  it('survives any keys at any size', async () => {
    const screen = await paused();
    const keys = fc.constantFrom(
      ...'\tz+-?sb_xg',
      '\t\t\t',
      ':regs\r\x1b',
      '\x1b[A',
      '\x1b[6~',
      '\x1b[<0;2;2M',
      '\x1b[<64;1;9M',
    );
    const size = fc.tuple(fc.integer({ min: 2, max: 90 }), fc.integer({ min: 1, max: 26 }));
    for (const [[columns, rows], typed] of fc.sample(fc.tuple(size, fc.array(keys)), {
      seed: 1,
      numRuns: 80,
    })) {
      const before = screen.received;
      screen.resize(columns, rows);
      screen.type(`${typed.join('')}y`);
      await eventually(() => expect(screen.received).toBeGreaterThan(before));
    }
    screen.resize(120, 40);
    screen.type('\x1b:\x15print 6*7\r');
    await screen.shows(/\$0*2a/);
  });
});

describe('the console', () => {
  it('runs pasted lines one after the other', async () => {
    const screen = await paused();
    screen.type(':frame 30\r\nframe 20\r\nexpect frame == 150\r\nprint frame\r\n');
    await screen.shows('> print frame');
    expect(screen.session.machine.frame).toBe(150);
  });

  it('drops the rest of a paste when it is paused', async () => {
    const screen = await paused();
    const maximiseConsole = '\x1b[Zz';
    screen.type(maximiseConsole + ':continue\rcontinue\r\x03print 1\r');
    await screen.shows('> print 1');
    expect(screen.text.match(/> continue/g)).toHaveLength(1);
  });

  it('shows what the guest sends to the serial port, as text', async () => {
    enterEmptyFolder();
    const source = [
      ' move.w #30,$dff032',
      ' lea text(pc),a0',
      'next: move.w #$100,d0',
      ' move.b (a0)+,d0',
      'end: beq.s end',
      'wait: btst #5,$dff018',
      ' beq.s wait',
      ' move.w d0,$dff030',
      ' bra.s next',
      'text: dc.b 27,"[2J{bold}hello",7,13,10,0',
    ];
    fs.writeFileSync('hello.s', source.join('\n'));
    const screen = new FakeTerminal(120, 40, '', { file: 'hello.s' });
    await screen.shows('serial: {bold}hello?');
    await eventually(() => expect(String.fromCharCode(...screen.serial)).toBe('\x1b[2J{bold}hello\x07\r\n'));
  });

  it('shows what the program prints, with the pieces of a line joined', async () => {
    enterEmptyFolder();
    const print = (text) => ` string d1,"${text}"\n call VPrintf\n moveq #2,d1\n call Delay\n`;
    fs.writeFileSync('hello.s', `${PRELUDE} library dos\n${print('one ')}${print('line')} rts`);
    const screen = new FakeTerminal(120, 40, '', { file: 'hello.s' });
    await screen.shows('one line');
    await screen.shows('the program returned 4');
  });

  it('has commands for the keys that arrange the screen', async () => {
    const screen = await paused();
    screen.type(':zoom in\r');
    await screen.shows('at 50%');
    screen.type('pane nowhere\r');
    await screen.shows('no such pane; try display');
    screen.type('pane Registers; pane; maximise\r');
    await eventually(() => expect(screen.lines[0]).toMatch(/^─ Clocks/));
  });

  it('completes, recalls and scrolls back', async () => {
    const screen = await paused();
    screen.type(':unt\tmain_l\t');
    await screen.shows('> until main_loop');
    screen.type('\r');
    await screen.shows('Paused  at');
    screen.type('mem 0 2000\r');
    await screen.shows('PgUp for more');
    screen.type('\x1b[5~'.repeat(9));
    await screen.shows('> mem 0 2000');
    screen.type('\x1b[A\x1b[A x');
    await screen.shows('> until main_loop  x');
  });

  it('leaves a running program running, unless the command takes it somewhere', async () => {
    const screen = await paused();
    screen.type(' :mouse 30,30\r');
    await eventually(() => expect(screen.session.pointer.position).toEqual({ x: 30, y: 30 }));
    const { frame } = screen.session.machine;
    await eventually(() => expect(screen.session.machine.frame).toBeGreaterThan(frame + 50));
    screen.type('until main_loop\r');
    await screen.shows(/Paused +at \$\w+ <main_loop>/);
  });

  it('starts running after commands that did not stop anywhere, but not after a mistake', async () => {
    await new FakeTerminal(120, 40, 'break fill').shows('Running');
    await (await paused(120, 40, 'brake fill')).shows('no such command');
  });
});

describe('the terminal', () => {
  const state = ({ raw, terminal: { buffer, modes } }: FakeTerminal) => [
    raw,
    buffer.active.type,
    modes.mouseTrackingMode,
    modes.wraparoundMode,
  ];
  const [TAKEN, RESTORED] = [
    [true, 'alternate', 'any', false],
    [false, 'normal', 'none', true],
  ];

  it('gets no bytes while nothing changes', async () => {
    const screen = await painted();
    const before = screen.received;
    await screen.press('y\x1b[<35;5;5M');
    expect(screen.received).toBe(before);
  });

  it('does not hold up the emulation when it stalls, and then gets only the latest picture', async () => {
    const screen = await painted();
    const line = new EventEmitter();
    screen.stall = once(line, 'clear');
    const before = screen.received;
    screen.type(':click 226,92; click 290,20; frame 100; break fill\r\x1b');
    await eventually(() => expect(screen.session.breakpoints.all).toHaveLength(1));
    expect(screen.session.machine.frame).toBeGreaterThan(250);
    line.emit('clear');
    await screen.shows(`frame ${screen.session.machine.frame}`);
    await eventually(() => expect(wrongCells(screen, 4)).toEqual([]));
    expect(screen.received - before).toBeLessThan(2 * before);
  });

  it.each(['SIGTERM', 'SIGHUP', 'SIGINT'])('is restored on %s', async (signal) => {
    const screen = await paused();
    expect(state(screen)).toEqual(TAKEN);
    screen.process.emit(signal);
    expect([await screen.ended, state(screen)]).toEqual([signal, RESTORED]);
  });

  it('is restored on a crash', async () => {
    const screen = await paused();
    screen.process.emit('uncaughtException', new Error('a bug'));
    await expect(screen.ended).rejects.toThrow('a bug');
    expect(state(screen)).toEqual(RESTORED);
  });

  it('is restored by Ctrl-C, which first pauses', async () => {
    const screen = new FakeTerminal(120, 40, '');
    await screen.shows('Running');
    screen.type('\x03');
    await screen.shows('Paused');
    screen.type('\x03');
    expect([await screen.ended, state(screen)]).toEqual([undefined, RESTORED]);
  });

  it.each(['Ctrl-Z', 'SIGTSTP'])('is restored for as long as %s lasts', async (cause) => {
    const screen = await paused();
    const whileStopped: unknown[] = [];
    screen.process.kill.mockImplementation((_, signal) => whileStopped.push(signal, state(screen)));
    if (cause === 'Ctrl-Z') screen.type('\x1a');
    else screen.process.emit(cause);
    await eventually(() => expect(whileStopped).toEqual(['SIGTSTP', RESTORED]));
    await eventually(() => expect([state(screen), wrongCells(screen, 4)]).toEqual([TAKEN, []]));
  });
});
