/** Allocations that are given back all at once. */
import { chain, structure } from '../../fields.ts';
import type { Part } from '../../system.ts';
import { allocMem, freeMem } from '../exec/memory.ts';

const Remember = structure(12, { long: { NextRemember: 0, RememberSize: 4, Memory: 8 } });

export const remember: Part = {
  calls: {
    AllocRemember(system, { a0: key, d0: size, d1: flags }) {
      const memory = allocMem(system, size, flags);
      const node = memory && allocMem(system, Remember.size, 0);
      if (node === 0) {
        freeMem(system, memory, size);
        return 0;
      }
      Remember(system, node).set({ NextRemember: system.long(key), RememberSize: size, Memory: memory });
      system.setLong(key, node);
      return memory;
    },
    FreeRemember(system, { a0: key, d0: withMemory }) {
      for (const { address, Memory, RememberSize } of chain(
        system,
        Remember,
        system.long(key),
        'NextRemember',
      )) {
        if (withMemory & 0xffff) freeMem(system, Memory, RememberSize);
        freeMem(system, address, Remember.size);
      }
      system.setLong(key, 0);
    },
  },
};
