import { expect, it } from 'vitest';
import { Stub } from '../../../src/clients/gdb/stub.ts';
import { Controller } from '../../../src/controller/controller.ts';
import { openTarget } from '../../../src/target/loading/open.ts';
import { BSS, elf, R_68K_32, TEXT } from '../../formats/programs/elf-files.ts';
import { scratch } from '../../target/guest.ts';

it('tells a gdb that has no main file how far each section has moved, notes included', async () => {
  const note = { name: '.note', type: 7, flags: 2, address: TEXT - 16, data: Buffer.alloc(4) };
  const file = scratch({ 'a&b.elf': elf({ relocation: R_68K_32, more: [note] }) })('a&b.elf');
  const target = openTarget({ file });
  const stub = new Stub(new Controller(target).connect({ hear() {} }), () => {});
  const ask = (packet) => stub.answer(packet);

  const list = await ask('qXfer:libraries:read::0,fff');
  const moves = [...list.matchAll(/address="(\w+)"/g)].map(([, digits]) =>
    Number(BigInt.asIntN(64, BigInt(digits))),
  );
  expect(list).toContain('/a&#38;b.elf"');
  expect(moves).toEqual([target.layout.bases[0] - TEXT, target.layout.bases[1] - BSS, 0]);
  await ask('qOffsets');
  expect(await ask('qXfer:libraries:read::0,fff')).toBe('l<library-list/>');
});
