import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { compile } from '../../src/build/compile.ts';
import { instantiate } from '../../src/core/instance.ts';
import * as source from './subset.ts';

const { binary, layout } = await compile('./test/build/subset.ts');
const fresh = () => instantiate(new WebAssembly.Module(binary), layout).exports;

describe('the compiler', () => {
  const compiled = fresh();

  it.each(Object.keys(source).filter((name) => typeof source[name] === 'function'))(
    'keeps the meaning of %s',
    (name) => {
      fc.assert(
        fc.property(fc.integer(), fc.integer(), (a, b) => {
          expect(compiled[name](a, b)).toBe(source[name](a, b));
          expect([{ ...compiled.counter }, compiled.cells]).toEqual([source.counter, source.cells]);
        }),
        { seed: 3 },
      );
    },
  );

  it('gives each instance its own copy of the initial state', () => {
    const [first, second] = [fresh(), fresh()];
    first.points[2].x = 9;
    expect([first.points[2].x, second.points[2].x, second.counter.value]).toEqual([9, 2, 5]);
  });
});
