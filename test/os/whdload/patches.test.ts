import { expect, test } from 'vitest';
import { executableOf, install, ran } from './slaves.ts';

const PATCH = ' lea list(pc),a0\n lea $2000,a1\n call Patch';
const listOf = (words: string) => `before: dc.l 0\nlist: dc.w ${words},0\nsecond: dc.w $8007,2,$2222,0`;
const patched = (words: string, args = []) => ran(PATCH, { data: listOf(words), options: { args } });

test('each command makes its bytes', () => {
  const commands = [
    ['1,', '4e75'],
    ['2,,before-list', '4ef9@'],
    ['3,,before-list', '4eb9@'],
    ['4,,6', '60000006'],
    ['5,', '4afc'],
    ['6,,$12', '12'],
    ['7,,$1234', '1234'],
    ['8,,$1234,$5678', '12345678'],
    ['9,,1,2', '00012002'],
    ['10,,before-list', '@'],
    ['11,,4', '4e714e71'],
    ['12,,3', '000000'],
    ['13,', '00'],
    ['14,', '0000'],
    ['15,', '00000000'],
    ['16,,before-list,2', '4eb9@4e71'],
    ['18,,$40', '0c'],
    ['19,,-1', 'cccb'],
    ['20,,1,1', 'cccdcccd'],
    ['21,,3,$0102,$0300', '010203'],
    ['22,,1', 'cd'],
    ['23,,$0102', 'cdce'],
    ['24,,$0100,2', 'cdccccce'],
    ['25,,before-list', ''],
    ['26,', ''],
    ['27,,50', ''],
  ];
  const { hex, value } = patched(
    commands.map(([words], n) => `$8000+${words.replace(',', `,${16 * n}`)}`).join('\n dc.w '),
  );
  const label = value('before').toString(16).padStart(8, '0');
  expect(commands.map((_, n) => hex(0x2000 + 16 * n, 16))).toEqual(
    commands.map(([, bytes]) => bytes.replace('@', label).padEnd(32, 'c')),
  );
  expect(value('[before].l')).toBe(0x2000 + 16 * 23);
});

test('offsets may be long, and NEXT goes on with another list', () => {
  const { hex } = patched('7,1,0,$1111,$8011,0,second-list,$8007,0,0');
  expect([hex(0x12000, 2), hex(0x2000, 4)]).toEqual(['1111', 'cccc2222']);
});

test.each([
  [[], 'cccccc04cc'],
  [['CUSTOM1=1'], '01cc03cccc'],
  [['CUSTOM1=1', 'CUSTOM5=8', 'BUTTONWAIT'], '0102cccc05'],
  [['CUSTOM5=8'], 'cccccc04cc'],
])('conditions nest, with %j', (args, bytes) => {
  const set = (n) => `$8006,${n - 1},${n}`;
  const [IFBW, IFC1, IFC5X, ELSE, ENDIF] = [28, 29, 38, 39, 40].map((command) => 0x4000 + command);
  const words = [
    IFC1,
    set(1),
    IFC5X,
    3,
    set(2),
    ELSE,
    set(3),
    ENDIF,
    ELSE,
    set(4),
    ENDIF,
    IFBW,
    set(5),
    ENDIF,
  ];
  expect(patched(words.join(), args).hex(0x2000, 5)).toBe(bytes);
});

test.each([
  ['$8063,0', 'cannot follow the command number 99'],
  ['$4028', 'cannot follow the command ENDIF'],
  ['$8011,0,0', 'has no end'],
])('the list %s stops the game', (words, message) => {
  expect(install(PATCH, { data: listOf(words) }).attempt('frame 1').text).toContain(message);
});

const GAME = `
  section a,code\n dc.l picture,count,$11111111
  section b,data_c\npicture: dc.l $22222222
  section c,bss\ncount: ds.l 1`;
const RELOCATE = ' lea $2000,a1\n named LoadFile,"game"\n lea $2000,a0\n lea tags(pc),a1\n call Relocate';

test('Relocate puts the hunks one after the other, over the file', () => {
  const { hex, value } = ran(RELOCATE, { files: { game: executableOf(GAME) }, data: 'tags: dc.l 0' });
  expect([value('d0'), hex(0x2000, 20)]).toEqual([20, '0000200c00002010111111112222222200000000']);
});

test('Relocate makes a segment list with its chip hunks apart, and PatchSeg counts through it', () => {
  const { hex, values } = ran(
    `${RELOCATE}\n move.l d0,d2\n lea list(pc),a0\n lea $2004/4,a1\n call PatchSeg`,
    {
      files: { game: executableOf(GAME) },
      data: `tags: dc.l $88100000,$8000,$88100002,8,$88100003,-1,0\n${listOf('$8007,16,$3333')}`,
    },
  );
  expect(values('d2 [tags+4].l')).toEqual([24 + 16, 16]);
  expect([hex(0x2000, 16), hex(0x8000, 12)]).toEqual([
    '00000018000020010000800800002020',
    '000000100000080733332222',
  ]);
});
