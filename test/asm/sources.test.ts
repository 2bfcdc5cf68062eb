// Sources as people really write and save them.
import { describe, expect, test } from 'vitest';
import { build, code, failure } from './helpers.ts';

const clean = 'start:\tmoveq\t#1,d0\t; one\n\n\tbra.s\tstart\n';

test.each([
  ['CRLF', clean.replaceAll('\n', '\r\n')],
  ['CR', clean.replaceAll('\n', '\r')],
  ['a byte order mark', '\xef\xbb\xbf' + clean],
  ["AsmOne's bookmarks", '\xf9\xfa\xf9\xfa' + '\0\0\x1a\n'.repeat(10) + clean],
  ['no final newline', clean.trimEnd()],
  ['a DOS end of file', clean + '\x1a\0junk'],
  ['upper case', clean.toUpperCase()],
  ['a label in another case', clean.replace('start', 'Start')],
  ['a label with no colon', clean.replace(':', '')],
  ['an indented label', '  ' + clean],
  ['no space after the colon', clean.replace(':\t', ':')],
  ['an instruction in the first column', clean.replace('\tbra', 'bra')],
  ['comments with a star', '* title\n  * more\n' + clean.replace(';', '*')],
  ['a comment with no mark', clean.replace('; one', "it's one")],
  ['blanks around a comma', clean.replace(',', ' , ')],
  ['Latin-1 in a name', clean.replaceAll('start', 'gr\xfcn')],
  ['a dot in a name', clean.replaceAll('start', 'main.loop')],
  ['an indented equate', '  ONE equ 1\n  TWO=2\n' + clean.replace('#1', '#TWO-ONE')],
  ['endm in the first column', 'm macro\nendm\n m\n' + clean],
  ['a macro named in angle brackets', ' MACRO<M>\n ENDM\n M\n' + clean],
])('%s', (_, source) => expect(code(source)).toBe('700160fc'));

test('strings keep their bytes in any encoding', () => {
  expect(code(' dc.b "\xe4","\xc3\xa4"')).toBe('e4c3a4');
});

test.each([
  ['ORG$35000\nLOAD$35000\ndc.l *', '00035000'],
  ['DC.B 1\nEVEN\nDC.B 2\nEVEN', '01000200'],
  ['ADDA.B #1,D1', 'd23c0001'],
  ['BTST#6,$BFE001', '0839000600bfe001'],
  ['STOP:\nBSR.L STOP', '6100fffe'],
  ['END:\nCLR D0\nBRA END ; again\nRTS', '42406000fffc4e75'],
  ['CLR D0\nswap moveq #1,d0\nclr\n bra.s swap\n bra.s clr', '4240700160fc60fc'],
])('operations in the first column, as Seka has them: %j', (source, bytes) => {
  expect(code(source)).toBe(bytes);
});

test('a long word of data with nine digits is cut, with a warning', () => {
  expect([code(' dc.l $f12345678'), build(' dc.l $f12345678').messages.length]).toEqual(['12345678', 1]);
});

test('dc with no size gets a warning only in a source that looks like one for Seka', () => {
  expect([' clr d0', 'clr d0'].map((line) => build(`${line}\n dc 1`).messages.length)).toEqual([0, 1]);
});

test('UTF-16 is named', () => {
  expect(failure(Buffer.from(clean, 'utf16le')).message).toMatch(/^main.s is not source text.*UTF-16/);
});

test('names that differ only in case stay apart', () => {
  expect(code('X set 1\n dc.b x,X,narg\nx equ 2')).toBe('020100');
  expect(failure('ab equ 1\nAB equ 2\n dc.b Ab').message).toContain("'Ab' is not defined");
});

describe('a blank in an operand', () => {
  test.each([
    ['dc.b 1 + 2', '03', 0],
    ['dc.b 1+ 2, TWO * 3 ; six', '0306', 0],
    ['dc.b later - TWO', '07', 0],
    ['move.w #TWO << 1,( 2 , a0 )', '317c00040002', 0],
    ['dc.b 5 * the count', '05', 0],
    ['dc.b 1 + 2\t* the sum', '03', 0],
    ['dc.b 5\t* lives', '05', 0],
    ['dc.b 5 ****', '05', 0],
    ['dc.b 5 -> lives', '05', 0],
    ['move.w d0,d1 - count', '3200', 0],
    ['bra.s * forever', '60fe', 0],
    ['dc.b 5\t* TWO', '05', 1],
    ['move.w d0,d1 : swap d0', '3200', 1],
    ['dc.b 5 + TYPO', '05', 1],
    ['dc.b 8 * 8 pixels', '08', 1],
  ])('%s is %s with %i warnings', (line, bytes, warnings) => {
    const source = `TWO equ 2\n ${line}\nlater equ 9`;
    expect([code(source), build(source).messages.length]).toEqual([bytes, warnings]);
  });
});

describe('included files', () => {
  const found = (line, paths, includeDirs = []) => {
    const files = Object.fromEntries(paths.map((path) => [path, ` dc.b "${path}"`]));
    const program = build('', { files: { ...files, 'game/src/main.s': line }, includeDirs });
    return [
      String(Buffer.from(program.sections[0].bytes)).replace(/^ dc.b "(.*)"$/, '$1'),
      program.messages.length,
    ];
  };

  test.each([
    [' include "hw.i"', ['game/src/hw.i', 'lib/hw.i'], 'game/src/hw.i', 0],
    [' include "hw.i', ['lib/hw.i'], 'lib/hw.i', 0],
    [' include hw.i comment', ['lib/hw.i'], 'lib/hw.i', 0],
    [" include 'EXEC\\Types.I'", ['lib/exec/types.i'], 'lib/exec/types.i', 0],
    [' incdir ../inc/\n include hw.i', ['game/inc/hw.i'], 'game/inc/hw.i', 0],
    [' incbin "gfx:logo.raw"', ['game/src/gfx/logo.raw', 'game/src/logo.raw'], 'game/src/gfx/logo.raw', 1],
    [' incbin hd1:dev/gfx/logo.raw', ['game/src/logo.raw', 'game/GFX/logo.raw'], 'game/GFX/logo.raw', 1],
    [
      ' incdir "sys:include/"\n include exec/types.i',
      ['game/include/exec/types.i'],
      'game/include/exec/types.i',
      1,
    ],
  ])('%s', (line, paths, path, notes) => expect(found(line, paths, ['lib'])).toEqual([path, notes]));

  test('are also found beside the file that names them', () => {
    expect(code(' include a/one.i', { files: { 'a/one.i': ' include two.i', 'a/two.i': ' rts' } })).toBe(
      '4e75',
    );
  });

  test('incbin takes a part, and extern loads at an address', () => {
    const files = { blob: Uint8Array.of(1, 2, 3, 4) };
    expect(code(' incbin blob,1,2\n incbin blob,3', { files })).toBe('020304');
    expect(build(' nop\n>EXTERN "blob",$70000\n rts', { files }).sections).toMatchObject([
      { size: 4, origin: undefined },
      { size: 4, origin: 0x70000 },
    ]);
  });
});

test('lines that are read again keep their warnings and follow their register names, in every pass', () => {
  const files = { 'a.i': ' move.w d0,d1 : nop\n clr.w it' };
  const source = ' ds.w late\nit equr d2\n include a.i\nit equr d3\n include a.i\n include a.i\nlate equ 0';
  expect(code(source, { files })).toBe('320042423200424332004243');
  const inMacro = 'm macro\n move.w d0,d1 : nop\n endm\n ds.w late\n m\nlate equ 0';
  expect(build(inMacro).messages).toEqual([expect.stringContaining('a line holds one statement')]);
});
