import fc from 'fast-check';
import { test } from 'vitest';
import { unpack } from '../../src/formats/packers/index.ts';
import { openTarget } from '../../src/target/loading/open.ts';
import { PACKED } from '../formats/packed.ts';
import { executableOf, install, slaveSource } from '../os/whdload/slaves.ts';
import { damaged, edgeLong, enterScratch, fuzz, resultOrRefusal, saved, survives } from './fuzz.ts';

test('damaged packed data is unpacked or refused', () => {
  const anyDamaged = fc.oneof(...Object.values(PACKED).map(({ packed }) => damaged(packed)));
  fuzz(
    300,
    fc.property(anyDamaged, (bytes) => void resultOrRefusal(() => unpack(bytes))),
  );
});

test('a damaged slave runs or is refused', () => {
  const texts = { folder: 'data', name: 'Game', config: 'C1:X:Lives:1' };
  const sound = executableOf(slaveSource(' named LoadFile,"a"', { expansion: 0x1000, texts }));
  enterScratch();
  fuzz(
    15,
    fc.property(damaged(sound, 88), (bytes) => {
      const target = resultOrRefusal(() => openTarget({ file: saved('Game.slave', bytes) }));
      if (target) survives(target, ['frame 2']);
    }),
  );
});

test('any resload function takes any registers and any list', () => {
  const { target } = install('', { files: { a: 'text' } });
  const { machine } = target;
  const base = machine.register('a0');
  const hooks = target.os.standIn.hooks();
  const value = fc.oneof(
    edgeLong.filter((long) => long < 0x100000 || long > 0x1000000),
    fc.constant(0x2000),
  );
  const word = fc.oneof(
    fc.nat(41),
    fc.nat(41).map((n) => 0x8000 + n),
    fc.nat(41).map((n) => 0x4000 + n),
    fc.constant(0x6100),
  );
  const call = fc.tuple(
    fc.noBias(fc.nat(35)),
    fc.array(value, { minLength: 6, maxLength: 6 }),
    fc.array(word),
  );
  fuzz(
    150,
    fc.property(call, ([index, values, words]) => {
      [...words, 0].forEach((each, at) => machine.poke(0x2000 + 2 * at, 2, each));
      ['d0', 'd1', 'd2', 'a0', 'a1', 'a2'].forEach((name, at) => machine.setRegister(name, values[at]));
      machine.setRegister('a7', 0x20000);
      resultOrRefusal(() => void hooks.get(base + 4 * index)());
    }),
  );
});
