import { beforeEach, describe, expect, it } from 'vitest';
import { Button, differences, place, Realm, WIDTH } from './realm.ts';

let realm: Realm;

/** Where a prop's or a person's foot is drawn. */
const footOf = (prop: string) => ({
  x: realm.value(`[${prop}+PROP_PIXEL].w`),
  y: realm.value(`[${prop}+PROP_PIXEL+2].w`),
});
const person = (index: number) => `people+${index}*PERSON_BYTES`;
const everyone = () =>
  Array.from({ length: realm.value('(people_end-people)/PERSON_BYTES') }, (_, index) => person(index));

/** With time stopped from the first instruction, so that two builds show the same scene. */
function stillRealm(...defines: string[]): Realm {
  const still = new Realm(...defines);
  still.run('poke.b paused 255; frame 60');
  return still;
}

describe("realm's camera", () => {
  beforeEach(() => void (realm = stillRealm()));

  // The tower is the first prop, to the right of the middle and in front of it.
  it.each([
    ['RotateLeft', 'RotateRight', { y: -1 }],
    ['ZoomIn', 'ZoomOut', { x: 1 }],
    ['Left', 'Right', { x: 1 }],
    ['Up', 'Down', { y: 1 }],
  ] as const)('moves for %s, and comes back for %s', (there, back, direction) => {
    const [view, from] = [realm.view(), footOf('scenery')];
    realm.press(Button[there]);
    expect(differences(realm.view(), view).length).toBeGreaterThan(3000);
    const to = footOf('scenery');
    expect({ x: Math.sign(to.x - from.x), y: Math.sign(to.y - from.y) }).toMatchObject(direction);
    realm.press(Button[back]);
    expect(differences(realm.view(), view)).toEqual([]);
  });

  it('draws five pictures a second all the way round, at the first zoom and the closest', () => {
    for (let turn = 0; turn < 8; turn++) {
      if (turn === 4) realm.press(Button.ZoomIn, Button.ZoomIn, Button.ZoomIn);
      realm.press(Button.RotateRight, Button.RotateRight);
      expect(realm.picturesASecond()).toBeGreaterThanOrEqual(5);
    }
  });

  it('draws nearly the same picture with -D BLITTER, faster', () => {
    const blitting = stillRealm('BLITTER');
    for (const buttons of [[], [Button.ZoomIn, Button.ZoomIn, Button.RotateRight, Button.Up, Button.Left]]) {
      for (const build of [realm, blitting]) build.press(...buttons);
      const [expected, actual] = [realm.view(), blitting.view()];
      // Its lines round differently, so an edge may lie a pixel or two away.
      const isNear = (pixel: number) =>
        [-WIDTH, 0, WIDTH].some((row) =>
          expected.subarray(pixel + row - 2, pixel + row + 3).includes(actual[pixel]),
        );
      const strays = [...actual.keys()].filter(
        (pixel) => actual[pixel] !== expected[pixel] && !isNear(pixel),
      );
      expect(strays.length).toBeLessThan(100);
      expect(blitting.picturesASecond()).toBeGreaterThan(realm.picturesASecond());
    }
  });
});

describe("realm's people", () => {
  beforeEach(() => {
    realm = new Realm();
    realm.run('frame 60');
  });

  it('walk until the pause button stops them, and again after a second click', () => {
    const moving = () => differences(realm.view(), realm.view()).length > 0;
    expect(moving()).toBe(true);
    realm.press(Button.Pause);
    expect(moving()).toBe(false);
    realm.press(Button.Pause);
    expect(moving()).toBe(true);
  });

  it('go to work, work, go home and make a tool', () => {
    const field = (name: string, size = 'w') => realm.value(`[people+${name}].${size}`);
    const log = [];
    for (const activity of ['WORKING', 'WALKING_HOME', 'MAKING', 'WALKING_OUT']) {
      realm.run(`break draw_picture if [people+PERSON_ACTIVITY].w == ${activity}; frame 400; delete`);
      const [at] = ['WORK', 'HOME'].filter(
        (spot) => field(`PERSON_${spot}`, 'l') === field('PROP_PLACE', 'l'),
      );
      log.push(activity === 'WORKING' || activity === 'MAKING' ? at : field('PERSON_TOOLS'));
    }
    expect(log).toEqual(['WORK', 0, 'HOME', 1]);
  });
});

describe("realm's window", () => {
  const windowPlace = () => ({ x: realm.value('[window_place].w'), y: realm.value('[window_place+2].w') });

  function open(who: string): void {
    const { x, y } = footOf(who);
    realm.run(`click ${x},${y - 7}; frame 25`);
  }

  /** Reads the screen, by matching each cell of the window with the sample's glyphs. */
  function windowText(): string[] {
    const [screen, corner] = [realm.view(), windowPlace()];
    const glyphOf = (letter: string) =>
      realm.machine.peekBytes(realm.value(`glyphs + 7 * ('${letter}' - '0')`), 7);
    const letters = new Map(
      [...'0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ'].map((letter) => [
        glyphOf(letter).join(),
        letter.toLowerCase(),
      ]),
    );
    const row = (first: number) =>
      screen
        .subarray(first, first + 7)
        .reduce((bits, colour) => 2 * bits + Number(colour !== screen[first]), 0);
    return [3, 15, 25, 35, 45].map((top) => {
      const cells = Array.from({ length: 14 }, (_, column) => {
        const first = (corner.y + top) * WIDTH + corner.x + 4 + column * 7;
        return letters.get(Array.from({ length: 7 }, (_, y) => row(first + y * WIDTH)).join()) ?? ' ';
      });
      return cells.join('').trim();
    });
  }

  beforeEach(() => void (realm = stillRealm()));

  it.each([[[]], [['BLITTER']]])('says who was clicked, built with %j', (defines) => {
    realm = stillRealm(...defines);
    open(person(0));
    expect(windowText()).toEqual(['astrid', 'fisher', 'woman aged 34', 'off to work', 'tools 0']);
    realm.run(`poke.w ${person(1)}+PERSON_ACTIVITY MAKING 0 120`);
    open(person(1));
    expect(windowText()).toEqual(['bram', 'woodcutter', 'man aged 52', 'making an axe', 'tools 120']);
  });

  it('opens for everyone, and leaves no trace when its box is clicked', () => {
    const view = realm.view();
    for (const who of everyone()) {
      open(who);
      expect(realm.value('[window_person].l')).toBe(realm.value(who));
      const { x, y } = windowPlace();
      realm.run(`click ${x + 106},${y + 6}`);
      expect(differences(realm.view(), view)).toEqual([]);
    }
  });

  it('is dragged, but not out of the view', () => {
    const drag = (to: number) => {
      const { x, y } = windowPlace();
      realm.run(`mouse ${x + 10},${y + 5}`);
      realm.machine.ports.setMouseButton('left', true);
      realm.run(`frame 15; mouse ${place(to)}; frame 2`);
      realm.machine.ports.setMouseButton('left', false);
      realm.run('frame 15; mouse 0,0; frame 15');
      return windowPlace();
    };
    const panel = realm.panel();
    open(person(0));
    expect(drag(70 * WIDTH + 33)).toEqual({ x: 23, y: 65 });
    expect(windowText()[0]).toBe('astrid');
    expect(drag(199 * WIDTH + 300)).toEqual({ x: 208 - 112, y: 200 - 58 });
    expect(differences(realm.panel(), panel)).toEqual([]);
    expect(realm.picturesASecond()).toBeGreaterThanOrEqual(5);
  });
});
