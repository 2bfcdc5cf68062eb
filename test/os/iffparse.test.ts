import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { openTarget } from '../../src/target/loading/open.ts';
import { drive, scratch } from '../target/guest.ts';
import { deviceUser } from './devices.ts';
import { PRELUDE } from './programs.ts';

const FILE = Buffer.from('FORM\0\0\0\x24TESTHEAD\0\0\0\x03abc\0SKIP\0\0\0\x01x\0BODY\0\0\0\x02yz', 'latin1');
const START = ' library iffparse\n jsr -30(a6)\n move.l d0,a5';
const iff = (offset, registers = {}) =>
  [
    ...Object.entries(registers).map(([name, value]) => ` move.l #${value},${name}`),
    ' move.l a5,a0',
    ` jsr -${offset}(a6)`,
  ].join('\n');

function reading(code, content = FILE) {
  const file = scratch();
  writeFileSync(file('data'), content);
  writeFileSync(
    file('user.s'),
    `${PRELUDE} library dos\n string d1,"data"\n move.l #1005,d2\n call Open\n move.l d0,d7
${START}\n move.l d7,(a5)\n${iff(234)}\n${iff(36, { d0: 0 })}\n${code}\ndone: rts\nbuffer: ds.b 64`,
  );
  const subject = drive(openTarget({ file: file('user.s') }));
  subject.run('until done');
  return subject.value;
}

test('a property is kept, and a stop chunk is read up to its end', () => {
  const value =
    reading(`${iff(114, { d0: '"TEST"', d1: '"HEAD"' })}\n${iff(126, { d0: '"TEST"', d1: '"BODY"' })}
${iff(42, { d0: 0 })}\n move.l d0,d4\n${iff(60, { a1: 'buffer', d0: 50 })}\n move.l d0,d5
${iff(156, { d0: '"TEST"', d1: '"HEAD"' })}\n move.l d0,a0\n move.l (a0),d6\n move.l 4(a0),a0\n move.w (a0),d7\n${iff(42, { d0: 0 })}`);
  expect(['d4', 'd5', '[buffer].w', 'd6', 'd7 & $ffff', 'd0 & $ff'].map(value)).toEqual([
    0, 2, 0x797a, 3, 0x6162, 0xff,
  ]);
});

test('stepping stops on the way into each chunk and on the way out', () => {
  const value = reading(
    ` lea buffer,a4\nagain:${iff(42, { d0: 2 })}\n move.b d0,(a4)+\n addq.l #1,d0\n bne.s again`,
  );
  expect(
    ['[buffer].l', '[buffer+4].l', '[buffer+8].b'].map((each) => (value(each) >>> 0).toString(16)),
  ).toEqual(['fe00', 'fe00fefe', 'ff']);
});

test.each([
  ['is no IFF file', Buffer.from('just some text'), -10],
  ['is cut short', FILE.subarray(0, 26), -5],
])('a file that %s is an error', (_, content, error) => {
  expect(reading(iff(42, { d0: 0 }), content)('d0') | 0).toBe(error);
});

test("chunks of unknown size are written to a program's own stream", () => {
  const chunk = (id, text) =>
    `${iff(84, { d1: `"${id}"`, d2: -1 })}\n string a1,"${text}"\n${iff(66, { d0: text.length })}\n${iff(90)}`;
  const { run, bytes } = deviceUser(`${START}\n${iff(228, { d0: 6, a1: 'hook' })}\n${iff(36, { d0: 1 })}
${iff(84, { d0: '"TEST"', d1: '"FORM"', d2: -1 })}\n${chunk('HEAD', 'abc')}\n${chunk('SKIP', 'x')}\n${chunk('BODY', 'yz')}\n${iff(48)}
done:   rts
hook:   dc.l 0,0,stream
stream: move.l 8(a1),d1\n move.l at,a0\n add.l d1,at\n moveq #0,d0\n cmp.l #3,(a1)\n bne.s .end\n move.l 4(a1),a1
.copy:  move.b (a1)+,(a0)+\n subq.l #1,d1\n bne.s .copy
.end:   rts
at:     dc.l buffer`);
  run('until done');
  expect(bytes('buffer', FILE.length)).toEqual(FILE);
});
