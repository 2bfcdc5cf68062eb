import { describe, expect, test } from 'vitest';
import { assembleFile } from '../../src/target/loading/assembly.ts';
import { openTarget } from '../../src/target/loading/open.ts';
import { bitmapPicture } from '../../src/target/pictures/bitmap.ts';
import { drive } from '../target/guest.ts';

const SPEEDS = [10, 20, 30, 40, 50, 60, 70, 80, 90, 100];
const TICK_TABLE = [0, 20, 35, 55, 80, 110, 160, 240, 350, 500];
const SIZES = [
  [1, 640, 480],
  [2, 800, 600],
  [3, 1024, 768],
];
const ROUTINES = {
  game_main: 0x4754f0,
  game_loop_step: 0x475b00,
  sim_tick: 0x5371a0,
  screen_present: 0x52be40,
  screen_mode_get_size: 0x52b910,
  viewport_init: 0x469820,
  city_render: 0x46a220,
  scroll_get_direction: 0x52b310,
  scroll_step_due: 0x53a210,
};

/** Up and running, with one more clock on the main loop. */
function city(options = {}) {
  const driver = drive(openTarget({ sample: 'city', ...options }));
  const { target, run, value } = driver;
  target.runner.frameLimit = Infinity;
  run('frame 200; clock add step game_loop_step');
  const planes = (name, width, height) =>
    bitmapPicture(target.machine, { address: value(name), width, height, planes: 4, layout: 'interleaved' });
  return {
    ...driver,
    /** The clocks by name, over what the commands do. */
    measure: (commands) =>
      Object.fromEntries(run(`clocks reset; ${commands}; clocks`).clocks.map((clock) => [clock.name, clock])),
    camera: () => [value('[camera_x].w'), value('[camera_y].w')],
    surface: () => planes('surface', value('[surface_width].w'), value('[surface_height].w')),
    map: () => planes('map_image', 1056, 800),
  };
}

const pixel = ({ width, registers }, x, y) => registers[y * width + x];

function countPixels({ width, height }, matches) {
  let count = 0;
  for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) count += Number(matches(x, y));
  return count;
}

function expectToFit(clock, step, rule) {
  expect(clock.count).toBeGreaterThan(3);
  expect(clock.minMs).toBeGreaterThanOrEqual(rule);
  expect(clock.maxMs).toBeLessThanOrEqual(rule + step.maxMs);
}

describe('the image', () => {
  test('has no names or lines but those of its hook file, which match the source', () => {
    const { target, attempt } = drive(openTarget({ sample: 'city' }));
    const named = Object.fromEntries(target.names.all.map(({ name, value }) => [name, value]));
    expect(named).toMatchObject(ROUTINES);
    expect(named).not.toHaveProperty('read_timer');
    expect(attempt('break city.s:20').text).not.toMatch(/^breakpoint/);
    expect(target.pc).toBe(ROUTINES.game_main);

    const source = assembleFile(target.files, 'samples/city/city.s', { defines: ['SYMBOLS'] });
    expect(Object.fromEntries(source.symbols.map(({ name, value }) => [name, value]))).toMatchObject(named);
    expect(source.sections.flatMap(({ relocations }) => relocations)).toEqual([]);
    expect(source.messages).toEqual([]);
  });

  test('starts in the city view, in mode 1, with its art inside the pool', () => {
    const { measure, value, target } = city({ defines: ['SYMBOLS'] });
    expect([value('[screen_mode].w'), value('[surface_width].w')]).toEqual([1, 640]);
    expect(new Set(target.picture('window').registers).size).toBeGreaterThan(15);
    expect(measure('frame 20')).toMatchObject({ scroll: { count: 0 }, simulation: { count: 7 } });
    expect(value('2 * [end_of_art - 4].l - [end_of_art - 8].l - art_pool')).toBeLessThan(
      value('ART_POOL_BYTES'),
    );
  });
});

describe('the clocks', () => {
  const { run, measure, value } = city();

  test.each([...SPEEDS, 45])(
    'the simulation keeps its rule at speed %i, and presents keep theirs',
    (speed) => {
      const rule = TICK_TABLE[Math.floor((100 - speed) / 10)] + 2;
      run(`poke.w game_speed ${speed}; frame 2`);
      const { simulation, present, step } = measure(`frame ${30 + Math.ceil(rule / 4)}`);
      expectToFit(simulation, step, rule);
      expectToFit(present, step, 50);
      expect(step.maxMs).toBeLessThan(20);
      expect(simulation.count).toBeLessThanOrEqual(step.count + 1);
    },
  );

  test.each(SPEEDS)('scrolling keeps its rule at speed %i, and there is no tick', (speed) => {
    run(`poke.w scroll_speed ${speed}; key hold down; frame 5`);
    const { scroll, simulation, step } = measure('frame 40');
    expectToFit(scroll, step, ((100 - speed) / 10) * 12 + 2);
    expect(simulation.count).toBe(0);
    expect(measure('key release down; frame 30').simulation.count).toBeGreaterThan(0);
  });

  test.each(['click 100,100', 'key w'])('%s forces a present', (action) => {
    run('poke.w game_speed 10; mouse 100,100; frame 20; until present_now');
    expect(measure(`step; until present_now; ${action}; frame 5`).present.minMs).toBeLessThan(50);
  });

  test('a change of screen forces a present, though one has only just been made', () => {
    // Drawing a screen takes longer than the limit, so the last present is moved to its end.
    const { run, measure } = city({ defines: ['SYMBOLS'] });
    const presents = (change) => {
      run(`until game_loop_step; ${change}; until screen_present`);
      run('poke.l last_present ~([CIAB+CIATBLO].b<<16 | [CIAB+CIATAHI].b<<8 | 255) & $ffffff');
      return measure('until game_loop_step').present.count;
    };
    expect([presents('poke.w screen_mode 1'), presents('poke.w screen_mode 2')]).toEqual([0, 1]);
  });

  test('a step with a message in it still takes under 20 ms', () => {
    run('poke.w screen_mode 1; poke.w game_speed 100; frame 20');
    expect(measure('key s; key a; frame 100').step.maxMs).toBeLessThan(20);
    expect(value('[scroll_speed].w')).toBe(90);
  });

  test('a millisecond is as long on an NTSC machine', () => {
    const { simulation, step } = city({ ntsc: true }).measure('poke.w game_speed 10; frame 150');
    expect(simulation.lastMs).toBeGreaterThanOrEqual(502);
    expect(simulation.lastMs).toBeLessThan(503);
    expect(step.maxMs).toBeLessThan(20);
  });
});

describe('the controls', () => {
  const { run, value, camera, measure } = city();
  const settings = () => ['game_speed', 'scroll_speed', 'screen_mode'].map((name) => value(`[${name}].w`));

  test('keys and the sidebar change the settings, which stay in range', () => {
    run('key q; key s; key s; key 2');
    expect(settings()).toEqual([60, 50, 2]);
    run('click 285,75; click 255,140; click 285,100; click 100,75');
    expect(settings()).toEqual([70, 40, 2]);
    run('poke.w game_speed 500 0 9; frame 20; key w; key a');
    expect(settings()).toEqual([100, 10, 3]);
  });

  test('a poke holds at whichever instruction it is made', () => {
    run('poke.w game_speed 10 10 1; frame 20');
    for (let steps = 0; steps < 40; steps++) {
      const speed = 20 + steps;
      run(`until game_loop_step; step ${steps}; poke.w game_speed ${speed} ${speed}; until game_loop_step`);
      expect(settings()).toEqual([speed, speed, 1]);
    }
  });

  test.each([
    ['key hold left', -1, 0],
    ['key hold right; key hold up', 1, -1],
    ['mouse 0,100', -1, 0],
    ['mouse 319,100', 1, 0],
    ['mouse 160,0', 0, -1],
    ['mouse 160,199', 0, 1],
  ])('%s scrolls by a tile or four half rows, round the map', (action, across, down) => {
    run(`poke.w scroll_speed 100 1; ${action}; frame 5; until scroll_step`);
    const [x, y] = camera();
    const { scroll, simulation } = measure('frame 80; until scroll_step');
    const moved = (from, direction, size) => (from + direction * 64 * scroll.count + 4 * size) % size;
    expect(scroll.count).toBeGreaterThan(16);
    expect(camera()).toEqual([moved(x, across, 1024), moved(y, down, 768)]);
    expect(simulation.count).toBe(0);
    run('key release left; key release right; key release up; mouse 160,100');
  });
});

describe('the screen', () => {
  const { run, value, measure, surface, map, camera, target } = city();

  test.each(SIZES)('mode %i is %i by %i, and the display is a window on it', (mode, width, height) => {
    run(`poke.w game_speed 10 30 ${mode}; frame 30; until sim_tick; frame 4`);
    const [whole, window] = [surface(), target.picture('window')];
    expect([whole.width, whole.height]).toEqual([width, height]);
    const differs = (x, y) =>
      pixel(window, x, y) < 16 && pixel(window, x, y) !== pixel(whole, width - 320 + x, y);
    expect(countPixels(window, differs)).toBe(0);

    const lastRow = whole.registers.subarray(-width);
    const sidebar = width - 1 - lastRow.findLastIndex((colour) => colour !== 11);
    expect(sidebar).toBe({ 640: 0, 800: 96, 1024: 128 }[width]);
  });

  test('at speed 100 the tick rate falls from mode to mode, with the walkers drawn', () => {
    const rates = SIZES.map(([mode]) => {
      run(`poke.w game_speed 100 30 ${mode}; frame 30`);
      return measure('frame 100').simulation.count;
    });
    expect(rates[0]).toBeGreaterThan(rates[1] * 1.15);
    expect(rates[1]).toBeGreaterThan(rates[2] * 1.15);
  });

  test.each(SIZES)('in mode %i, walkers leave no trail: the view is as if drawn afresh', (mode) => {
    run(
      `poke.w game_speed 100 30 ${mode}; key hold left; key hold up; frame 20; key release left; key release up`,
    );
    run('key w; frame 150; poke.w game_speed 10; frame 5; until sim_tick; frame 3');
    const [worn, land, [left, top]] = [surface(), map(), camera()];
    const isWalker = (x, y) =>
      pixel(worn, x, y + 30) !== pixel(land, (left + x) % 1024, (top + y + 30) % 768);
    expect(countPixels({ width: 640, height: 450 }, isWalker)).toBeGreaterThan(3000);
    run('until game_loop_step; set pc=viewport_init; set a7=a7-4; poke.l a7 game_loop_step; frame 12');
    expect(Buffer.compare(surface().registers, worn.registers)).toBe(0);
  });

  test('each tick moves the walkers', () => {
    const place = () => [value('[walkers].w'), value('[walkers + 2].w')];
    run('poke.w game_speed 90; until sim_tick');
    const before = place();
    run('step; until sim_tick');
    expect(place().map((now, axis) => Math.abs(now - before[axis]))).toEqual([2, 1]);
  });

  test.each(SIZES)('the front end is 1024x768 in mode %i, and stops the city', (mode, width) => {
    run(`poke.w screen_mode ${mode}; frame 20; key esc; frame 30`);
    expect(surface()).toMatchObject({ width: 1024, height: 768 });
    expect(measure('frame 20').simulation.count).toBe(0);
    run('click 160,100');
    expect(value('[surface_width].w')).toBe(width);
  });
});
