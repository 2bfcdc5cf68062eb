import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readElfFile } from '../../../src/formats/programs/elf-file.ts';
import { openTarget } from '../../../src/target/loading/open.ts';
import { drive, scratch } from '../guest.ts';
import { BUILDS, built, lineOf } from './game.ts';

const game = (build = 'O0-dwarf2') => drive(openTarget({ file: built(build) }));
const valuesOf = ({ variables }) => Object.fromEntries(variables.map(({ name, value }) => [name, value]));

describe.each(BUILDS)('built with %s', (build) => {
  it('reads members, elements and bit fields, signed by their types', () => {
    const { value, run } = game(build);
    const known = {
      'player->pos.y': -2,
      'player->next->health': -7,
      '(*player).pos.x': 1,
      'actors[current].pos.y': 40,
      'actors[0].lean': -3,
      'actors[0].visible': 1,
      'actors[0].bytes[3]': 4,
      'actors[1].mood == GONE': 1,
      'grid[1][2] * 2': -12,
      '*(grid[1] + 1)': 5,
      'player->next - &actors[0]': 1,
      'sizeof(struct Actor)': 26,
      'sizeof(grid)': 12,
      '((Point *)actors)[0].y': -2,
      '(unsigned char)actors[1].health': 249,
      '*speed * 10 > 0.5': 1,
      '*current': 1,
      '[current].l': 1,
      'current == &current': 1,
    };
    expect(Object.fromEntries(Object.keys(known).map((text) => [text, value(text)]))).toEqual(known);
    expect(run('print big').data.text).toBe('-81985529216486895');
    expect(run('print actors[1]').text).toBe(
      '{pos = {x = 30, y = 40}, health = -7, mood = GONE, visible = 0, lean = 7, tag = 0, bytes = {0, 0, 0, 0}, name = "elf", next = $000000}',
    );
  });

  it("shows inlined calls, arguments and the callers' variables", () => {
    const { run } = game(build);
    run(`break game.c:${lineOf('bump')} if i == 1000; continue; continue`);
    const { rows, text } = run('bt');
    expect(rows.slice(0, 3)).toMatchObject([
      { function: 'bump', line: lineOf('bump'), isInlined: true },
      { function: 'hurt', line: lineOf('hurt'), arguments: [{ name: 'who' }, { value: 11 }] },
      { function: 'main', line: lineOf('loop') },
    ]);
    expect(text).toContain(`in bump(i=1000), inlined at game.c:${lineOf('bump')}`);
    expect(valuesOf(run('locals 1'))).toMatchObject({ calls: 2, b: 12 });
    expect(run('locals 2').variables).toMatchObject([
      { name: 'i', type: 'int', value: 1 },
      { name: 'frame', type: 'short', value: -4 },
    ]);
  });

  it('stops in every inlined copy, and steps over them', () => {
    const { run, value } = game(build);
    run('break bump');
    expect([0, 1, 2].map(() => run('continue') && value('i'))).toEqual([1000, 0, -4]);
    run(`delete; break game.c:${lineOf('loop')} if i == 2; continue`);
    expect([run('next line').line, run('next line').line]).toEqual([lineOf('after'), lineOf('last')]);
    expect([value('i'), run('bt').rows[0].function]).toEqual([2, 'main']);
    run('step line');
    expect(run('bt').rows[0].function).toBe('bump');
  });

  it("has the arguments on a function's first instruction, and an array's length from a variable", () => {
    const { run, value } = game(build);
    run('break hurt if amount == 12; continue');
    expect(value('who == &actors[2]')).toBe(1);
    run(`break game.c:${lineOf('sum')}; continue`);
    expect(valuesOf(run('locals')).row).toEqual([0, -1, -2]);
  });

  it('watches and sets variables', () => {
    const { run, value } = game(build);
    expect(run('watch actors[1].pos').length).toBe(4);
    run('delete; watch actors[1].health; continue');
    expect(value('actors[1].health')).toBe(-18);
    run('set actors[0].lean=-8; set speed=2.5; set score=7');
    expect(['actors[0].lean', 'actors[0].visible', '*speed', '*score'].map(value)).toEqual([-8, 1, 2.5, 7]);
    run('delete; break hurt; continue; set amount=-3');
    expect(value('amount')).toBe(-3);
  });
});

it.each([
  ['print k', "there is no 'k' in main"],
  ['print player->helth', "struct Actor has no member 'helth'; did you mean health?"],
  ['print *a0', 'a plain number has no type'],
  ['print (struct Nobody *)a0', "there is no type 'struct Nobody'"],
  ['set actors[0].lean=16', 'the value'],
  ['set actors[0].pos=1', 'a whole Point cannot be set'],
  ['frame *speed', 'is no whole number'],
  ['locals 9', '"bt" has only'],
])('refuses %s', (line, why) =>
  expect(game().attempt(line).text.replaceAll("'health'", 'health')).toContain(why),
);

it('keeps the variables in a saved state', () => {
  const file = scratch()('game.state');
  game().run(`break hurt; continue; save ${file}`);
  expect(drive(openTarget({ file })).value('who->pos.y + amount')).toBe(8);
});

it('has no bug that damaged tables bring out', () => {
  const original = fs.readFileSync(built('O2-dwarf5'));
  const tables = readElfFile(original).parts.filter(({ name }) => /^\.debug_(?!line)|^\.eh_frame/.test(name));
  const file = path.join(scratch()(), 'damaged.elf');
  const damage = fc.array(fc.tuple(fc.constantFrom(...tables), fc.nat(), fc.nat(255)), {
    minLength: 1,
    maxLength: 4,
  });
  const property = fc.property(damage, (changes) => {
    const bytes = Buffer.from(original);
    for (const [{ data }, at, byte] of changes)
      bytes[data.byteOffset - original.byteOffset + (at % data.length)] = byte;
    fs.writeFileSync(file, bytes);
    const { attempt, value } = drive(openTarget({ file }));
    const lines = [
      'until hurt+68',
      'bt',
      'locals',
      'locals 1',
      'locals 2',
      'print actors',
      'break bump',
      'next line',
    ];
    lines.forEach(attempt);
    expect(value('pc')).toBeGreaterThan(0);
  });
  fc.assert(property, { seed: 1, numRuns: 20 });
});
