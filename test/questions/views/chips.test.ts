import { expect, test } from 'vitest';
import {
  ciaLayouts,
  ciaPortLayouts,
  customLayouts,
  LINE_MODE_LAYOUT,
} from '../../../src/signals/register-fields.ts';
import { guest, STRIPES } from '../../target/guest.ts';

function stripes() {
  const running = guest(STRIPES);
  running.run('frame 5; line 100');
  return running;
}

test('every layout fills its register', () => {
  const widths = (layouts: string[]) =>
    new Set(
      layouts.map((layout) =>
        layout.split(' ').reduce((sum, field) => sum + Number(field.split(':')[1] ?? 1), 0),
      ),
    );
  expect(widths([...Object.values(customLayouts), LINE_MODE_LAYOUT])).toEqual(new Set([16]));
  expect(widths([ciaLayouts, ...ciaPortLayouts].flatMap(Object.values))).toEqual(new Set([8]));
});

test('no view changes the machine', () => {
  const { run, target } = stripes();
  run('poke.b $bfe501 0; poke.b $bfee01 1; line 9');
  const before = target.machine.snapshot();
  run('custom; cia; copper; dma; palette; sprites');
  expect(Buffer.compare(target.machine.snapshot(), before)).toBe(0);
  expect(run('cia').text).toMatch(/A.ICR .* TA\n/);
});

test('custom names bits, and joins the halves of a pointer', () => {
  const { run } = stripes();
  expect(run('custom bplcon0').registers).toMatchObject([
    { value: 0x2200, fields: { BPU: 2, COLOR: 1, HIRES: 0 } },
  ]);
  expect(run('custom').text).toMatch(
    /COP1LC +\$080 +\$\w{6} +copper\n[^]*BPLCON0 +\$100 +\$2200 +BPU=2 COLOR\n/,
  );
  expect(run('poke.w BLTCON1 $43; custom bltcon1').text).toMatch(/SIGN SING LINE$/);
});

test('copper marks the wait that is in force, and ends with the list', () => {
  const { text, instructions } = stripes().run('copper');
  expect(text).toMatch(
    /\n> \$\w{6} {2}9001 fffe {2}wait \$90,\$00\nsplit:\n.*move \$00ff,COLOR01\n.*the end$/,
  );
  expect(instructions).toHaveLength(16);
});

test('copper follows a jump, but not one that a skip guards, nor a loop', () => {
  const { run } = stripes();
  run('poke.w $8000 $84 0 $86 $9000 $2c01 $ff01 $88 0 $8a 0; poke.w $9000 $1 $7ffe $8a 0');
  expect(
    run('copper $8000')
      .instructions.map(({ text }) => text)
      .slice(2),
  ).toEqual([
    'skip $2c,$00  ; mask $7f,$00',
    'move $0000,COPJMP1',
    'move $0000,COPJMP2',
    'wait $00,$00  ; and the blitter',
    'move $0000,COPJMP2',
  ]);
});

test('dma shows the slots of the line and the pointers', () => {
  const { slots, channels } = stripes().run('dma');
  const count = (user: string) => slots.filter((slot) => slot === user).length;
  expect(['refresh', 'plane1', 'plane2', 'plane3'].map(count)).toEqual([4, 20, 20, 0]);
  expect(channels).toContainEqual({ name: 'plane1', enabled: true, pointer: 0x20000 + 40 * (100 - 44) });
});

test('palette and sprites show their registers', () => {
  const { run } = stripes();
  expect(run('palette').colours.slice(0, 4)).toEqual([0x012, 0xf00, 0x0f0, 0xfff]);
  expect(run('poke.w SPR3POS $1050 $2087; sprites').sprites[3]).toMatchObject({
    hstart: 0xa1,
    vstart: 0x110,
    vstop: 0x120,
    attached: true,
  });
});
