import fc from 'fast-check';
import { expect, test } from 'vitest';
import { blocksOfImage } from '../../../src/formats/disks/dos-blocks.ts';
import { formatted, VolumeWriter } from '../../../src/formats/disks/volume-writer.ts';

const step = fc.tuple(
  fc.constantFrom('write', 'resize', 'delete'),
  fc.constantFrom('a', 'b', 'bu'),
  fc.nat(90_000),
);

test.each([0, 1])('DOS%i holds what was written, and gets every block back', (flavour) => {
  const property = fc.property(fc.noBias(fc.array(step, { minLength: 8 })), (steps) => {
    const image = formatted(Buffer.alloc(901_120));
    image[3] = flavour;
    const open = () => new VolumeWriter(blocksOfImage(image));
    const model = new Map();
    for (const [kind, name, size] of [...steps, ...['a', 'b', 'bu'].map((name) => ['delete', name, 0])]) {
      const volume = open();
      const file = volume.find([name]) ?? volume.create(volume.top, name, 'file');
      const old = model.get(name) ?? Buffer.alloc(0);
      const [offset, bytes] = [old.length >> 1, Buffer.alloc(size, `${size}`)];
      if (kind === 'write') volume.write(file, offset, bytes);
      else volume[kind](file, size);
      for (const [number, block] of volume.finish()) image.set(block, 512 * number);
      const written = Buffer.concat([old.subarray(0, offset), bytes, old.subarray(offset + size)]);
      model.set(name, { write: written, resize: Buffer.concat([old], size) }[kind]);
      for (const [each, content] of model) {
        const entry = open().find([each]);
        expect(content ? content.equals(open().read(entry)) : !entry).toBe(true);
      }
    }
    expect(open().freeBlocks).toBe(1756);
  });
  fc.assert(property, { seed: 1, numRuns: 6 });
});
