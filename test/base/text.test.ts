import { expect, test } from 'vitest';
import { guestText } from '../../src/base/text.ts';

test("the guest's text loses its control sequences, also those with a space in them", () => {
  const written = '\x9b0 pone\x1b[ p \x9b1;33mtwo\x1b]0;title\x07\r\n';
  expect(guestText(Buffer.from(written, 'latin1'))).toBe('one two\n');
});
