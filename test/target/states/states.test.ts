import fs from 'node:fs';
import fc from 'fast-check';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { Status } from '../../../src/commands/language/report.ts';
import { encodeState } from '../../../src/formats/state-file.ts';
import { openTarget } from '../../../src/target/loading/open.ts';
import { decodeSavedState, encodeSavedState, FORMAT } from '../../../src/target/states/format.ts';
import { COUNTER, drive, guest, romWith, scratch } from '../guest.ts';
import { look } from '../history/look.ts';

const open = (options) => drive(openTarget(options));

describe('going on from a state', () => {
  it('equals an unbroken run, also from the middle of a click', () => {
    const file = scratch()('realm.state');
    const first = open({ sample: 'realm' });
    first.run(
      `frame 100; break fill; click [button_positions].w,[button_positions+2].w; delete; save ${file}`,
    );
    const second = open({ file });
    expect(look(second.target)).toEqual(look(first.target));
    for (const { run } of [first, second]) run('frame 60');
    expect(look(second.target)).toEqual(look(first.target));
    expect(second.run('hooks').hooks).toEqual(first.run('hooks').hooks);
    for (const { run } of [first, second]) run('rewind 59');
    expect(look(second.target)).toEqual(look(first.target));
  });

  it('works in a session of another program and machine, which keeps its breakpoints and counts its own frames', () => {
    const first = guest(COUNTER, { ntsc: true, sizes: { fastKb: 256 } });
    const file = first.file('counter.state');
    first.run(`frame 50; save ${file}; frame 5`);
    const second = open({ sample: 'realm' });
    second.target.runner.frameLimit = 20;
    second.run(`frame 5; break $70000; load ${file}; frame 5`);
    expect(look(second.target)).toEqual(look(first.target));
    expect([second.value('total'), second.attempt('print main_loop').status]).toEqual([
      first.value('total'),
      Status.Mistake,
    ]);
    expect([second.target.breakpoints.all.length, second.target.fills.contour]).toEqual([1, undefined]);
  });

  it('leaves a program that had ended so', () => {
    const { all, file } = guest('start: moveq #3,d0\n rts');
    all(`continue; save ${file('a')}`);
    expect(open({ file: file('a') }).attempt('continue')).toMatchObject({ reason: 'exit', returned: 3 });
  });

  it('has the disks as they were, with or without their files', () => {
    const { run, target, file } = guest(COUNTER);
    fs.writeFileSync(file('a.adf'), Buffer.alloc(901_120, 1));
    fs.writeFileSync(file('b.adf'), Buffer.alloc(901_120, 2));
    run(`insert df1 ${file('b.adf')}; insert df0 ${file('a.adf')}; frame`);
    target.machine.drives.insert(0, target.machine.drives.contents(1));
    target.machine.drives.mark(0, { label: 2, modified: true });
    run(`save ${file('s')}`);
    fs.rmSync(file('b.adf'));
    open({ file: file('s') }).run(`disk save df0; disk save df1 ${file('c.adf')}`);
    for (const name of ['a.adf', 'c.adf']) expect(new Set(fs.readFileSync(file(name)))).toEqual(new Set([2]));
  });

  it('lets nothing write over the sources that it was made of', () => {
    const file = scratch({ 'a.s': ' include "b.i"', 'b.i': 'start: bra start' });
    open({ file: file('a.s') }).run(`save ${file('s')}`);
    const { attempt } = open({ file: file('s') });
    for (const name of ['a.s', 'b.i']) expect(attempt(`save ${file(name)}`).text).toContain('it is an input');
  });

  it('may be gzipped, saved over, and be the start of a script', () => {
    const { run, file, target } = guest(COUNTER);
    run(`frame 3; save ${file('s')}`);
    fs.writeFileSync(file('s.gz'), gzipSync(fs.readFileSync(file('s'))));
    run(
      `frame 9; poke.b buffer 1; load ${file('s.gz')}; frame; poke.b buffer+1 2; history save ${file('h')}`,
    );
    const other = open({ file: file('s') });
    other.run(`source ${file('h')}; save ${file('s')}`);
    expect(look(other.target)).toEqual(look(target));
  });
});

describe('the ROM', () => {
  const [LOOP, OTHER] = [romWith([0x5280, 0x60fc]), romWith([0x60fe])];

  it('is found again, or asked for by its hash', () => {
    const file = scratch({ 'kick.rom': LOOP, 'other.rom': OTHER });
    const d0 = open({ rom: file('kick.rom') }).run(`frame 2; save ${file('s')}; frame; print d0`).value;
    expect(open({ file: file('s') }).run('frame; print d0').value).toBe(d0);
    fs.renameSync(file('kick.rom'), file('moved.rom'));
    expect(() => open({ file: file('s') })).toThrow(
      /needs the ROM kick.rom \(SHA-256 \w{64}\), which is missing/,
    );
    expect(() => open({ file: file('s'), rom: file('other.rom') })).toThrow('other.rom is a different one');
    expect(open({ rom: file('other.rom') }).attempt(`load ${file('s')}`).text).toContain(
      'is a different one',
    );
    expect(open({ file: file('s'), rom: file('moved.rom') }).run('frame; print d0').value).toBe(d0);
  });
});

describe('a state that cannot be taken', () => {
  function saved() {
    const { run, attempt, file, target } = guest(COUNTER);
    run(`frame; save ${file('good')}; frame`);
    const refusal = (bytes) => {
      const before = target.machine.cycle;
      fs.writeFileSync(file('bad'), bytes);
      const { status, text } = attempt(`load ${file('bad')}`);
      return status === Status.Mistake && target.machine.cycle === before ? text : 'taken';
    };
    return { bytes: fs.readFileSync(file('good')), refusal };
  }

  it('is any with a changed bit or a lost end', () => {
    const { bytes, refusal } = saved();
    const damage = fc.property(fc.nat(bytes.length - 1), fc.nat(7), (place, bit) => {
      expect(refusal(bytes.map((byte, at) => (at === place ? byte ^ (1 << bit) : byte)))).not.toBe('taken');
      expect(refusal(bytes.subarray(0, place))).not.toBe('taken');
    });
    fc.assert(damage, { seed: 1, numRuns: 40 });
  });

  it.each([
    ['traps the core', 'calls.current'],
    ['hangs it', 'scheduler.time.nextEvent'],
  ])('is a forged one that %s', { timeout: 20_000 }, (_, name) => {
    const { bytes, refusal } = saved();
    const state = decodeSavedState(bytes, '');
    state.cells.get(name).fill(2 ** 31 - 1);
    expect(refusal(encodeSavedState(state))).toContain('no machine can run on from it');
  });

  it('stops before the frame in which a forgery comes to light', () => {
    const { run, attempt, value, file } = guest(COUNTER);
    run(`save ${file('s')}`);
    const state = decodeSavedState(fs.readFileSync(file('s')), '');
    state.cells.get('dma.chipMask').fill(2 ** 31 - 2);
    fs.writeFileSync(file('s'), encodeSavedState(state));
    run(`load ${file('s')}; frame 9; poke.l COP1LC $7fff0000; poke.w INTENA $4000`);
    expect(attempt('frame 9').text).toContain(`cannot run through frame ${value('frame')}`);
    expect(run('rewind 5').reason).toBe('done');
  });

  it('is one with more keys down than there are, while a flood of input is only spread over frames', () => {
    const { bytes, refusal } = saved();
    const state = decodeSavedState(bytes, '');
    const withKeys = (requests, keys) => {
      const keyboard = Array(requests).fill({ keys: Array(keys).fill(1), move: 'hold', frames: 0 });
      return encodeSavedState({ ...state, input: { ...state.input, keyboard } });
    };
    expect(refusal(withKeys(1, 129))).toContain('is a damaged state');
    const { target, run } = open({ file: scratch({ flood: withKeys(1000, 0) })('flood') });
    run('frame 2');
    expect(target.keyboard.busy).toBe(true);
    run('frame 10');
    expect(target.keyboard.busy).toBe(false);
  });

  it('is one from a later release, or with a name or a shape that the core does not have', () => {
    const { bytes, refusal } = saved();
    const state = decodeSavedState(bytes, '');
    const withCell = (name, cells) => encodeSavedState({ ...state, cells: new Map([[name, cells]]) });
    expect(refusal(encodeState(FORMAT + 1, state))).toContain('update');
    expect(refusal(withCell('cpu.gone', Int32Array.of(1)))).toContain('cpu.gone');
    expect(refusal(withCell('cpu.registers', new Int32Array(15)))).toContain('cpu.registers');
    expect(refusal(withCell('cpu.registers', new Int32Array(16)))).toBe('taken');
  });
});

describe('the breakpoints of a state', () => {
  it('are set on request, as they were and only once', () => {
    const { run, file } = guest(COUNTER);
    run('set a0=total; watch a0 4 if d0 > 5; set a0=0; break store; disable 2; break beam 9,8; break blit');
    run(`break exception; break exception trap3; break copper $100; log loop 'a; "{d0}"'; save ${file('s')}`);
    const other = open({ file: file('s') });
    expect([other.target.notes, other.run('breaks').breakpoints]).toEqual([
      [expect.stringContaining('8 breakpoints')],
      [],
    ]);
    expect(other.run('breaks restore; breaks restore; breaks').text).toBe(run('breaks').text);
  });

  it('can be no other command', () => {
    const { run, file, value } = guest(COUNTER);
    run(`save ${file('s')}`);
    const breakpoints = ['poke.b buffer 1', 'break loop; poke.b buffer 1'].map((command) => ({
      command,
      enabled: true,
    }));
    fs.writeFileSync(
      file('s'),
      encodeSavedState({ ...decodeSavedState(fs.readFileSync(file('s')), ''), breakpoints }),
    );
    expect([run(`load ${file('s')}; breaks restore`).count, value('[buffer].b')]).toEqual([0, 0]);
  });
});
