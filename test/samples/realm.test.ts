import { beforeEach, describe, expect, it, vi } from 'vitest';
import { CUSTOM_BASE, Register } from '../../src/signals/registers.ts';
import { Button, differences, HEIGHT, neighbours, place, Realm, WIDTH } from './realm.ts';

const BUTTONS = [0, 1, 2, 3, 4, 5, 6, 7, 8];

const isGreen = (colour: number) => ((colour >> 4) & 15) > Math.max(colour >> 8, colour & 15);

/** The ends of the top and bottom rows, and the leftmost and rightmost pixels: every corner and tip. */
function extremes(pixels: Set<number>): number[] {
  const byRow = [...pixels].sort((a, b) => a - b);
  const byColumn = byRow.toSorted((a, b) => (a % WIDTH) - (b % WIDTH));
  return [byRow, byColumn].flatMap((sorted) => [sorted[0], sorted[sorted.length - 1]]);
}

describe('realm', () => {
  let realm: Realm;
  let unlit: Uint8Array;

  const recoloured = (pixels: Set<number>, table = realm.table) =>
    unlit.map((register, pixel) => (pixels.has(pixel) ? table[register] : register));

  beforeEach(() => {
    realm = new Realm();
    realm.run('frame 60');
    unlit = realm.panel();
  });

  it('is on screen by frame 60 with no button lit', () => {
    const { width, height, colours } = realm.target.picture('window');
    expect([width, height]).toEqual([WIDTH, HEIGHT]);
    expect(new Set(colours).size).toBeGreaterThan(8);
    expect(realm.starts).toHaveLength(BUTTONS.length);
    for (const start of realm.starts) {
      expect([...realm.inside(start)].filter((pixel) => isGreen(colours[pixel]))).toEqual([]);
    }
  });

  it.each(BUTTONS)(
    'turns all the inside of button %i green through the table, and nothing else',
    (button) => {
      const inside = realm.inside(realm.starts[button]);
      expect(inside.size).toBeGreaterThan(500);
      expect(realm.click(realm.starts[button])).toBe(button);
      expect(differences(realm.panel(), recoloured(inside))).toEqual([]);

      const { colours } = realm.target.picture('window');
      const shades = [...new Set([...inside].map((pixel) => colours[pixel]))];
      expect(shades.map(isGreen)).toEqual([true, true, true, true]);
    },
  );

  it.each(BUTTONS)('takes a click on the edges of button %i, and none on its outline', (button) => {
    const inside = realm.inside(realm.starts[button]);
    for (const pixel of extremes(inside)) expect(realm.click(pixel), place(pixel)).toBe(button);
    const beside = extremes(inside).flatMap(neighbours);
    const outline = new Set(beside.filter((pixel) => !inside.has(pixel)));
    for (const pixel of outline) expect(realm.click(pixel), place(pixel)).toBeUndefined();
  });

  it('keeps a button lit until another is clicked', () => {
    const { starts } = realm;
    for (const pixel of [starts[2], starts[2], 100 * WIDTH + 100]) {
      realm.click(pixel);
      expect(differences(realm.panel(), recoloured(realm.inside(starts[2])))).toEqual([]);
    }
    for (const start of [...starts, starts[0]]) {
      realm.click(start);
      expect(differences(realm.panel(), recoloured(realm.inside(start)))).toEqual([]);
    }
    expect(realm.run('clocks').clocks).toContainEqual(
      expect.objectContaining({ name: 'fill', count: 2 + starts.length + 1 }),
    );
  });

  it('shows the slowest change of buttons complete by the end of the click', () => {
    const [old, inside] = [realm.starts[2], realm.starts[3]].map((start) => realm.inside(start));
    const corner = Math.max(...inside);
    realm.run(`click ${place(Math.min(...old))}; click ${place(corner)}`);
    const [shown, expected] = [realm.target.picture('window').registers, recoloured(inside)];
    expect([...old, ...inside].filter((pixel) => shown[pixel] !== expected[pixel])).toEqual([corner]);
  });

  it('looks each colour up in the table as it is in memory', () => {
    const reversed = Uint8Array.from({ length: 16 }, (_, colour) => 15 - colour);
    realm.run(`poke.b color_replacement_table ${reversed.join(' ')}`);
    realm.click(realm.starts[0]);
    expect(differences(realm.panel(), recoloured(realm.inside(realm.starts[0]), reversed))).toEqual([]);
  });

  it('never fills upwards from the start point', () => {
    const start = realm.starts[Button.Down];
    realm.run(`poke.w button_positions+${Button.Down * 4 + 2} ${Math.floor(start / WIDTH) + 3}`);
    realm.click(start);
    const below = [...realm.inside(start)].filter((pixel) => pixel >= start + 3 * WIDTH);
    expect(differences(realm.panel(), recoloured(new Set(below)))).toEqual([]);
  });

  it('does nothing when the start point is on the contour', () => {
    const start = realm.starts[Button.Down];
    realm.run(`poke.w button_positions+${Button.Down * 4} ${(start % WIDTH) - 1}`);
    expect(realm.click(start)).toBe(Button.Down);
    expect(differences(realm.panel(), unlit)).toEqual([]);
  });

  it('leaks through a hole in the contour, which contour check names', () => {
    const inside = realm.inside(realm.starts[Button.ZoomIn]);
    const areas = realm.starts.map((start) => ({ result: 'inside', area: realm.inside(start).size }));
    expect(realm.run('contour check')).toMatchObject({ leaks: 0, starts: areas });

    const { starts } = realm.run('poke.b contour_bitmap+70*40+263/8 0; contour check');
    const leak = { result: 'leaks', gaps: [{ x: 263, y: 70, size: 1 }] };
    expect(starts).toMatchObject(areas.map((area, button) => (button === Button.ZoomIn ? leak : area)));
    realm.press(Button.ZoomIn);
    const spilt = Array.from({ length: 9 }, (_, step) => 70 * WIDTH + 263 + step);
    expect(differences(realm.panel(), recoloured(new Set([...inside, ...spilt])))).toEqual([]);
  });

  it.each(BUTTONS)('has contour check name a hole on any side of button %i', (button) => {
    const start = realm.starts[button];
    const inside = realm.inside(start);
    const mean = (part: (pixel: number) => number) =>
      Math.round([...inside].reduce((sum, pixel) => sum + part(pixel), 0) / inside.size);
    const middle = mean((pixel) => Math.floor(pixel / WIDTH)) * WIDTH + mean((pixel) => pixel % WIDTH);
    const outline = realm.target.fills.contour.pixels();
    const flip = (pixel: number) =>
      `poke.b contour_bitmap+${pixel >> 3} [contour_bitmap+${pixel >> 3}].b^${0x80 >> (pixel & 7)}`;
    for (const step of [-1, 1, -WIDTH, WIDTH]) {
      let wall = middle;
      while (inside.has(wall)) wall += step;
      const hole = [wall];
      while (outline[wall + hole.length * step]) hole.push(wall + hole.length * step);
      const [{ gaps }] = realm.run(`${hole.map(flip).join(';')}; contour check ${place(start)}`).starts;
      realm.run(hole.map(flip).join(';'));
      expect(gaps).toHaveLength(1);
      expect(Math.hypot(gaps[0].x - (wall % WIDTH), gaps[0].y - Math.floor(wall / WIDTH))).toBeLessThan(2.5);
    }
  });

  it('lights each button alike with -D SWAP_BUTTONS, without reading the contour', () => {
    const swapping = new Realm('SWAP_BUTTONS');
    swapping.run('frame 100');
    for (const [button, start] of realm.starts.entries()) {
      expect(swapping.click(start)).toBe(button);
      expect(differences(swapping.panel(), recoloured(realm.inside(start)))).toEqual([]);
    }
    expect(swapping.run('contour').lastRead).toBeNull();
  });

  it('shows the pointer as sprite 0, from its hot spot, and keeps it on the screen', () => {
    for (const [x, y, turn] of [
      [0, 0, -50],
      [101, 195, 0],
      [WIDTH - 1, HEIGHT - 1, 50],
    ]) {
      realm.run(`mouse ${x},${y}`);
      realm.machine.ports.moveMouse(turn, turn);
      realm.run('frame 3');
      expect([realm.value('[mouse_x].w'), realm.value('[mouse_y].w')]).toEqual([x, y]);
      expect(realm.target.picture('window').registers.findIndex((register) => register > 16)).toBe(
        y * WIDTH + x,
      );
    }
  });

  it('writes no blitter register, and does not let the copper', () => {
    const { machine } = realm;
    const written = new Set<number>();
    const run = machine.run.bind(machine);
    machine.setWatch(CUSTOM_BASE, 0x200, true);
    vi.spyOn(machine, 'run').mockImplementation((limit) => {
      const cause = run(limit);
      for (const { address, write } of machine.watchedAccesses) if (write) written.add(address - CUSTOM_BASE);
      return cause;
    });
    realm.run('reset; frame 60');
    for (const start of realm.starts) realm.click(start);
    realm.run('click [people+PROP_PIXEL].w,[people+PROP_PIXEL+2].w; frame 25');
    expect(realm.value('[window_person].l')).not.toBe(0);

    expect(written).toContain(Register.DMACON);
    expect(written).not.toContain(Register.COPCON);
    expect([...written].filter((offset) => offset >= Register.BLTCON0 && offset <= Register.BLTADAT)).toEqual(
      [],
    );
  });
});
