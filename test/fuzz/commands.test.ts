/** Whatever is typed, sent by gdb or put out by a terminal gets an answer, and the session goes on. */
import fc from 'fast-check';
import { beforeEach, expect, test } from 'vitest';
import { frame, PacketReader, toHex } from '../../src/clients/gdb/packets.ts';
import { Stub } from '../../src/clients/gdb/stub.ts';
import { commandGroups } from '../../src/commands/index.ts';
import { Controller } from '../../src/controller/controller.ts';
import { openTarget } from '../../src/target/loading/open.ts';
import { FakeTerminal } from '../clients/screen/fake-terminal.ts';
import { COUNTER, drive, guest, STRIPES } from '../target/guest.ts';
import { enterScratch, fuzz, resultOrRefusal, reworded, survives } from './fuzz.ts';

beforeEach(() => enterScratch({ 'game.adf': Buffer.alloc(901_120), 'stripes.s': STRIPES }));

/** Without these, no file name leads out of the scratch folder. */
const local = (text: string) => text.replace(/[/~]/g, '');

test("the manual's commands, reworded and in any order", () => {
  const examples = commandGroups.flatMap(({ commands }) =>
    commands.flatMap(({ example }) => example.split('; ')),
  );
  const all = examples.join(' ');
  const line = fc.oneof(...[...new Set(examples)].map((example) => reworded(example, all).map(local)));
  drive(openTarget({})).run('frame 100; save start');
  const tried = (lines) => survives(openTarget({ file: 'start' }), lines);
  fuzz(6, fc.property(fc.array(line, { minLength: 40, maxLength: 40 }), tried));
});

test('expressions', () => {
  const { target } = guest(COUNTER);
  const sound = "[total + 2].w / (d0.b - 'a') % -3 << ~frame >= $10 && !(cycle ^ %101 | DMACONR) >> 2";
  fuzz(
    500,
    fc.property(reworded(sound), (text) => survives(target, [`print ${text}`])),
  );
});

test("gdb's packets", () => {
  const sound = [
    ...'g ? p11 P11=00010002 P10=00002700 m10000,8 M10010,2:4e71 X10010,2:ab c s bc bs vCont;s:1 qOffsets'.split(
      ' ',
    ),
    ...'Z0,10002,2 z0,10002,2 Z2,1000c,4 Z4,0,ffffff z2,1000c,4 qXfer:features:read:target.xml:0,fff'.split(
      ' ',
    ),
    ...['delete', 'reset', 'rewind 1'].map((command) => `qRcmd,${toHex(command)}`),
    `G${'00010000'.repeat(18)}`,
  ];
  const packet = fc.oneof(
    ...sound.map((text) => reworded(text, `${sound.join(' ')} ffffffffffffffff`).map(frame)),
  );
  const tried = async (chunks) => {
    const { target } = guest(COUNTER);
    target.runner.frameLimit = 2;
    const connection = new Controller(target).connect({ isConfined: true, hear() {} });
    // At once, so that the watchdog sees all of the work.
    const stub = new Stub({ ...connection, perform: connection.performAtOnce }, () => {});
    const reader = new PacketReader();
    for (const { text } of chunks.flatMap((chunk) => [...reader.read(chunk)]))
      if (text !== undefined) expect(await resultOrRefusal(() => stub.answer(text))).toBeTypeOf('string');
    survives(target, []);
  };
  const chunk = fc.oneof({ arbitrary: packet, weight: 20 }, { arbitrary: fc.string(), weight: 1 });
  return fuzz(10, fc.asyncProperty(fc.array(chunk, { minLength: 40, maxLength: 40 }), tried));
});

test('terminal input, at any size', async () => {
  const place = fc.oneof(fc.nat(130), fc.nat(45), fc.constant(99_999));
  const input = fc.oneof(
    fc.constantFrom(...' snoSNbz+-?:i\t\r\x1d\x7f\x1b0123456789', '\x1b[Z', '\x1b[200~', '\x1b[201~'),
    fc.constantFrom(...'ABCDHF', '5~', '6~', '3~', '20~', '97;1:3u', '99999999u').map((end) => `\x1b[${end}`),
    fc
      .tuple(fc.constantFrom(0, 2, 32, 35, 64, 65, 999), place, place, fc.constantFrom('M', 'm'))
      .map(([button, x, y, end]) => `\x1b[<${button};${x};${y}${end}`),
    fc.string({ unit: 'binary-ascii', maxLength: 3 }),
    fc.string({ unit: 'binary', maxLength: 2 }),
  );
  const tried = async (columns, rows, inputs) => {
    const screen = new FakeTerminal(120, 40, 'frame 3', { file: 'stripes.s' });
    await screen.shows('Paused');
    for (const [index, text] of inputs.entries()) {
      if (index === inputs.length / 2) screen.resize(columns, rows);
      // eslint-disable-next-line no-control-regex -- these would quit or suspend
      await Promise.race([screen.press(local(text).replace(/[q\x03\x04\x1a]/gi, '')), screen.ended]);
    }
    screen.controller.end('SIGTERM');
    expect(await screen.ended).toBe('SIGTERM');
  };
  const side = (most) => fc.integer({ min: 2, max: most });
  await fuzz(
    2,
    fc.asyncProperty(side(200), side(60), fc.array(input, { minLength: 60, maxLength: 60 }), tried),
  );
});
