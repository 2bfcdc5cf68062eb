import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { AssemblyError } from '../../src/asm/diagnostics.ts';
import { code, failure } from './helpers.ts';

function chunk(id, digits) {
  const bytes = Buffer.from(digits.replaceAll(' ', ''), 'hex');
  const head = Buffer.from(`${id}\0\0\0${String.fromCharCode(bytes.length)}`, 'latin1');
  return Buffer.concat([head, bytes, Buffer.alloc(bytes.length & 1)]);
}

/** Two lines of 17 pixels in two planes, with three colours. */
function picture(body, { mask = '00', compression = '00' } = {}) {
  return Buffer.concat([
    Buffer.from('FORM\0\0\0\0ILBM'),
    chunk('BMHD', `0011 0002 0000 0000 02 ${mask} ${compression} 00 0000 0101 0140 0100`),
    chunk('CMAP', '102030 ffeedd 0f80f0'),
    chunk('BODY', body),
  ]);
}

const ROWS = '11111111 22222222 33343536 44444444';
const included = (line, file = picture(ROWS)) => code(` ${line}`, { files: { 'logo.iff': file } });
const digits = (text) => text.replaceAll(' ', '');

test.each([
  ['inciff logo.iff', ROWS],
  ['inciff "logo.iff",rb,n', ROWS],
  ['inciff logo.iff,RN', '11111111 33343536 22222222 44444444'],
  ['inciff logo.iff,RB,B', `0123 0fed 008f 0000 ${ROWS}`],
  ['inciff logo.iff,RB,A,ECS', `${ROWS} 0123 0fed 008f 0000`],
  ['inciffp logo.iff', '0123 0fed 008f'],
  ['inciffp logo.iff,CE', '0180 0123 0182 0fed 0184 008f'],
  ['inciffp logo.iff,CE,$1a0', '01a0 0123 01a2 0fed 01a4 008f'],
])('%s', (line, bytes) => expect(included(line)).toBe(digits(bytes)));

test('a packed picture is unpacked', () => {
  const file = picture('fd11 80 fd22 0333343536 fd44', { compression: '01' });
  expect(included('inciff logo.iff', file)).toBe(digits(ROWS));
});

test('a mask is one more plane', () => {
  const file = picture('11111111 22222222 aaaaaaaa 33333333 44444444 bbbbbbbb', { mask: '01' });
  expect(included('inciff logo.iff,RN', file).slice(32)).toBe('aaaaaaaabbbbbbbb');
});

test.each([
  ['inciff logo.iff', Buffer.from('GIF89a'), 'no IFF ILBM picture'],
  ['inciff logo.iff', picture('1111'), 'cut short'],
  ['inciff logo.iff', picture('fd11', { compression: '01' }), 'cut short'],
  ['inciff logo.iff,RX', picture(ROWS), "expected RB or RN, not 'RX'"],
  ['inciff logo.iff,RB,A,AGA', picture(ROWS), "expected ECS, not 'AGA'"],
])('%s is refused: %#', (line, file, message) => {
  expect(failure(` ${line}`, { files: { 'logo.iff': file } }).message).toContain(message);
});

test('a damaged picture gives bytes or an error', () => {
  const sound = picture('fd11 fd22 0333343536 fd44', { compression: '01' });
  const damage = fc.array(fc.tuple(fc.nat(sound.length - 1), fc.nat(255)), { maxLength: 4 });
  const property = fc.property(damage, fc.nat(12), (changes, cut) => {
    const file = Buffer.from(sound.subarray(0, sound.length - cut));
    for (const [offset, byte] of changes) file[offset] = byte;
    try {
      included('inciff logo.iff,RN,A\n inciffp logo.iff,CE', file);
    } catch (error) {
      expect(error).toBeInstanceOf(AssemblyError);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('a palette ends after 256 colours', () => {
  const colours = Buffer.concat([Buffer.from('CMAP\0\0\x0c\0'), Buffer.alloc(0xc00, 0xf0)]);
  const file = Buffer.concat([picture('').subarray(0, -8), colours]);
  expect(included('inciffp logo.iff', file)).toBe('0fff'.repeat(256));
});

test.each(['inciff', 'incbin', 'include'])('a repeated %s tries a bad file only once', (directive) => {
  const readFile = vi.fn((file) => {
    if (file !== 'main.s') throw new Error('it is too large');
    return Buffer.from(` rept 50\n ${directive} logo.iff\n endr`);
  });
  expect(failure('', { files: { 'logo.iff': '' }, readFile }).message).toContain('too large');
  expect(readFile).toHaveBeenCalledTimes(2);
});
