/** Small guest programs in a scratch folder, and sessions on them. */
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { Interpreter } from '../../src/commands/interpreter.ts';
import { reportLines, Status } from '../../src/commands/language/report.ts';
import { openTarget } from '../../src/target/loading/open.ts';

/** A folder with these files in it, which goes when the test ends. Returns a function from names to paths. */
export function scratch(files = {}) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'halfbrite-'));
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  const inFolder = (name = '') => path.join(folder, name);
  for (const [name, content] of Object.entries(files)) fs.writeFileSync(inFolder(name), content);
  return inFolder;
}

export function enterEmptyFolder(): void {
  const before = process.cwd();
  process.chdir(scratch()());
  onTestFinished(() => process.chdir(before));
}

const interpreters = new WeakMap();

/** One client's, with no controller. */
export function interpreterOf(target) {
  if (!interpreters.has(target)) interpreters.set(target, new Interpreter({ target, speed: 'real' }));
  return interpreters.get(target);
}

export function execute(target, line) {
  target.runner.interrupted = false;
  return interpreterOf(target).execute(line);
}

export function drive(target) {
  target.runner.frameLimit = 1000;
  const all = (line) =>
    [...execute(target, line)]
      .filter(Boolean)
      .map((outcome) => ({ ...outcome, ...outcome.data, text: reportLines(outcome).join('\n') }));
  /** The last command's outcome, with its data spread into it. */
  const attempt = (line) => all(line).at(-1);
  const run = (line) => {
    const outcome = attempt(line);
    if (outcome.status === Status.Mistake) throw new Error(outcome.text);
    return outcome;
  };
  return { target, all, attempt, run, value: (expression) => run(`print ${expression}`).value };
}

export function guest(source, { hooks = '', ...options } = {}) {
  const file = scratch({ 'guest.s': source, 'guest.hooks': hooks });
  return { ...drive(openTarget({ file: file('guest.s'), ...options })), file };
}

export const COUNTER = `
start:  moveq   #0,d0
loop:   addq.l  #1,d0
store:  move.l  d0,total
        bra.s   loop
total:  dc.l    0
buffer: ds.b    16
`;

/** Turns on the vertical blank interrupt, with `vblank` as its handler. */
export const ENABLE_VBLANK = `
        move.l  #vblank,$6c.w
        move.w  #$c020,$dff09a
`;

/** Two planes in a 320x200 window: stripes of registers 0 to 3, four pixels each. From row 100 on, register 1 is cyan. */
export const STRIPES = `
start:  lea     plane1,a0
        lea     plane2,a1
        move.w  #40*200/2-1,d0
.fill:  move.w  #$0f0f,(a0)+
        move.w  #$00ff,(a1)+
        dbf     d0,.fill
        move.l  #copper,$dff080
        move.w  #$8380,$dff096
idle:   bra.s   idle
plane1  equ     $20000
plane2  equ     $30000
copper: dc.w    $08e,$2c81,$090,$f4c1,$092,$38,$094,$d0,$100,$2200
        dc.w    $0e0,2,$0e2,0,$0e4,3,$0e6,0
        dc.w    $180,$012,$182,$f00,$184,$0f0,$186,$fff
        dc.w    $9001,$fffe
split:  dc.w    $182,$0ff
        dc.w    $ffff,$fffe
`;

/** 256 KiB whose reset leads to `code`, a list of words at $FC0008. */
export function romWith(code) {
  const rom = Buffer.alloc(256 << 10);
  [0x1111, 0x4ef9, 0x00fc, 0x0008, ...code].forEach((word, index) => rom.writeUInt16BE(word, index * 2));
  return rom;
}
