import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { carryOver } from '../../src/controller/carry-over.ts';
import { Controller } from '../../src/controller/controller.ts';
import { rememberSetup } from '../../src/controller/remembering.ts';
import { stateFolder } from '../../src/host/user-folders.ts';
import { openTarget } from '../../src/target/loading/open.ts';
import { COUNTER, drive, romWith, scratch } from '../target/guest.ts';

const EDITED = COUNTER.replace('start: ', '; new\n        nop\n        nop\nstart: ');

function day(file, { isFresh = false, ...options } = {}) {
  const controller = new Controller(openTarget({ file, ...options }));
  rememberSetup(controller, { isFresh });
  const connection = controller.connect({ hear() {} });
  const session = drive(controller.target);
  return {
    ...session,
    controller,
    notes: controller.target.notes.join('\n'),
    type: (line) => connection.act(() => session.run(line)),
    breaks: () => session.run('breaks').breakpoints,
  };
}

const storedFile = () => path.join(stateFolder('setups'), fs.readdirSync(stateFolder('setups'))[0]);

describe('the next start', () => {
  it('has every kind of stop and clock, after an edit and in other RAM, though the last never ended', () => {
    const file = scratch({ 'p.s': COUNTER })('p.s');
    const first = day(file);
    first.type('set a0=total; break loop if d0 == 3; break store+6; watch a0 4; log store "d0 {d0}; x"');
    first.type('freeze.l total 7; break blit; disable 2; clock add tick store+6; contour use buffer 16x8');
    fs.writeFileSync(file, EDITED);
    const { breaks, value, notes, target } = day(file, { sizes: { fastKb: 1024 } });
    expect(value('loop')).not.toBe(first.value('loop'));
    expect(breaks()).toMatchObject([
      { number: 1, address: value('loop'), condition: 'd0 == 3', enabled: true },
      { number: 2, address: value('store+6'), enabled: false },
      { kind: 'watch', address: value('total'), length: 4 },
      { kind: 'log', address: value('store'), text: 'd0 {d0}; x' },
      { kind: 'freeze', address: value('total'), value: 7, enabled: false },
      { kind: 'blit' },
    ]);
    expect(value('[total].l')).toBe(0);
    expect(target.clocks.places).toEqual([{ name: 'tick', address: value('store+6') }]);
    expect(target.fills.contour.address).toBe(value('buffer'));
    expect(notes).toContain('3 breakpoints, 1 watchpoint, 1 log, 1 freeze, clock tick, contour');
    expect(notes).toContain('is off until "enable 5"');
  });

  it("lacks what was deleted or was gdb's, and has once what was set twice", () => {
    const file = scratch({ 'p.s': COUNTER, 'p.hooks': 'clock filed loop\n' })('p.s');
    day(file).type('break loop; break store; clock add tick loop');
    const second = day(file);
    second.target.breakpoints.add(second.value('start')).isPrivate = true;
    second.run('delete 1; break store; clock delete tick; clock delete filed');
    second.controller.end('SIGTERM');
    const third = day(file);
    expect(third.breaks()).toMatchObject([{ symbol: 'store' }]);
    expect(third.target.clocks.size).toBe(0);
  });

  it('says once what has lost its place', () => {
    const file = scratch({ 'p.s': COUNTER })('p.s');
    day(file).type('break store; watch $70000; watch COLOR00');
    fs.writeFileSync(file, COUNTER.replace('store:', 'other:'));
    const second = day(file, { sizes: { fastKb: 1024 } });
    expect(second.notes).toMatch(/dropped breakpoint 1: .*store.*\ndropped breakpoint 2: .*no name/);
    expect(second.breaks()).toMatchObject([{ address: 0xdff180 }]);
    second.controller.end('finished');
    expect(day(file).notes).not.toContain('dropped');
  });

  it('has what was set in RAM that the ROM hides at power-up', () => {
    const overlayOff = [0x13fc, 3, 0xbf, 0xe201, 0x13fc, 2, 0xbf, 0xe001, 0x60fe];
    const file = scratch({ 'p.rom': romWith(overlayOff) })('p.rom');
    day(file).type('frame 1; freeze.w $2000 9; watch $3000');
    expect(day(file).breaks()).toMatchObject([{ address: 0x2000 }, { address: 0x3000 }]);
  });

  it('can be fresh, which by itself forgets nothing', () => {
    const file = scratch({ 'p.s': COUNTER })('p.s');
    day(file).type('break loop');
    const fresh = day(file, { isFresh: true });
    expect(fresh.breaks()).toEqual([]);
    fresh.controller.end('finished');
    expect(day(file).breaks()).toHaveLength(1);
  });

  it('takes the stored file as data', () => {
    const folder = scratch({ 'p.s': COUNTER });
    day(folder('p.s')).type('break loop');
    const commands = [`save ${folder('made')}`, `break blit; save ${folder('made')}`, 'freeze.l total 1+1'];
    const breakpoints = commands.map((command, index) => ({ number: index + 1, enabled: true, command }));
    const setup = JSON.parse(fs.readFileSync(storedFile(), 'utf8'));
    fs.writeFileSync(storedFile(), JSON.stringify({ ...setup, breakpoints }));
    const next = day(folder('p.s'));
    expect([next.breaks(), next.value('[total].l'), fs.existsSync(folder('made'))]).toEqual([[], 0, false]);
    fs.writeFileSync(storedFile(), '{');
    expect(day(folder('p.s')).notes).toContain('is damaged');
  });
});

it('gives the next build all that no file holds, and leaves the rest to the hook file', () => {
  const folder = scratch({ 'p.s': COUNTER, 'p.hooks': 'comment loop ; old\nclock filed loop\n' });
  const old = drive(openTarget({ file: folder('p.s') }));
  old.run('clock add tick store; contour use buffer 16x8; freeze.l total 7; disable 1');
  old.target.names.add({ name: 'unsaved', value: old.value('buffer+2'), isLabel: true });
  old.target.names.comments.set(old.value('store'), 'not saved');
  fs.writeFileSync(folder('p.s'), EDITED);
  fs.writeFileSync(folder('p.hooks'), 'comment loop ; new\n');
  const { target, value, run } = drive(openTarget({ file: folder('p.s') }));
  carryOver(old.target, target);
  expect(target.notes).toEqual([]);
  expect(target.clocks.places).toEqual([{ name: 'tick', address: value('store') }]);
  expect(target.fills.contour.address).toBe(value('buffer'));
  expect(value('unsaved')).toBe(value('buffer+2'));
  expect([...target.names.comments]).toEqual([
    [value('loop'), 'new'],
    [value('store'), 'not saved'],
  ]);
  expect(run('breaks').breakpoints).toMatchObject([{ kind: 'freeze', enabled: false }]);
  expect(value('[total].l')).toBe(0);
});
