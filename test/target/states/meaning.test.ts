/**
 * What the numbers in a saved state mean. Release 0.1.0 saved the states in `busy` one after another in a single run of
 * busy.s, so each must lead to the next. They are never written again.
 */
import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe, expect, it } from 'vitest';
import { codeName } from '../../../src/core/codes.ts';
import { openTarget } from '../../../src/target/loading/open.ts';
import { decodeSavedState, encodeSavedState } from '../../../src/target/states/format.ts';
import { drive, scratch } from '../guest.ts';

const here = (name) => fileURLToPath(new URL(name, import.meta.url));
const fixture = (number) => here(`busy/${number}.state`);
const decoded = (file) => decodeSavedState(fs.readFileSync(file), file);
const opened = (file) => drive(openTarget({ file }));

/** From each state to the next. */
const steps = [
  'frame 2; line 112; step 3',
  'frame 3; line 160; step 9',
  'frame 2; until draw_line; step 14',
  'frame 4; until handler; step 5',
  'frame 30',
];

/** The core's data that has rightly come to hold something else, each with the reason why no old state is the worse for it. */
const changed: Record<string, string> = {
  'interrupts.keptFor': 'It is wiped once nothing can read it, and means the same until then.',
  'interrupts.keptLevel': 'The same.',
};

function differences(file, commands, later) {
  const { target, run } = opened(file);
  target.machine.setDrawing(true);
  run(commands);
  const ours = target.machine.storage.cells();
  const theirs = opened(later).target.machine.storage.cells();
  const bytes = ({ buffer, byteOffset, byteLength }) => Buffer.from(buffer, byteOffset, byteLength);
  return [...decoded(later).cells.keys()]
    .filter((name) => !(codeName(name) in changed) && !name.startsWith('raster'))
    .filter((name) => !bytes(ours.get(name)).equals(bytes(theirs.get(name))))
    .concat(
      bytes(target.picture('window').colours).equals(bytes(opened(later).target.picture('window').colours))
        ? []
        : ['the picture'],
    );
}

describe('a released state of a busy machine', () => {
  // If this fails, a cell that it names may have a new meaning. Then convert old states' values in a migration.
  it.each(steps.map((commands, index) => [index + 1, commands]))(
    '%i leads to the next by %s',
    (number, commands) => {
      expect(differences(fixture(number), commands, fixture(number + 1))).toEqual([]);
    },
  );

  it('goes on alike however its enums were numbered', () => {
    const state = decoded(fixture(2));
    const reversed = (name) => {
      const members = state.codes.get(name);
      const numbers = Object.values(members).reverse();
      state.codes.set(
        name,
        Object.fromEntries(Object.keys(members).map((member, at) => [member, numbers[at]])),
      );
      return (number) => numbers[Object.values(members).indexOf(number)];
    };
    const [event, step, phase, blit] = [
      'scheduler.times',
      'copper.step',
      'audio.voices.phase',
      'blitter.steps',
    ].map(reversed);
    const change = (name, to) => state.cells.set(name, state.cells.get(name).map(to));
    change('scheduler.times', (_, index, times) => times[event(index) ?? index]);
    change('copper.step', step);
    for (const voice of [0, 1, 2, 3]) change(`audio.voices[${voice}].phase`, phase);
    change('blitter.steps', (set) =>
      Array.from({ length: 15 }, (_, bit) => (set & (1 << bit) ? blit(1 << bit) : 0)).reduce((a, b) => a | b),
    );
    const file = scratch({ 'other.state': encodeSavedState(state) })('other.state');
    expect(differences(file, steps[1], fixture(3))).toEqual([]);
  });

  it('is refused if it has a member that the core has not', () => {
    const state = decoded(fixture(1));
    state.codes = new Map([...state.codes, ['copper.step', { Dream: 0 }]]);
    const file = scratch({ 'other.state': encodeSavedState(state) })('other.state');
    expect(() => opened(file)).toThrow('copper.step: Dream');
  });
});

it('each enum of the core that goes by its order is declared as a code, unless it is never saved or the hardware fixes it', () => {
  const needNoCode = [
    'BlitterSource',
    'Cell',
    'CiaRegister',
    'CpuRegister',
    'Mode',
    'Note',
    'Region',
    'Role',
    'Spin',
    'StepCell',
    'Stop',
    'Vector',
  ];
  const source = ['cpu', 'chipset', 'signals', 'video', 'machine']
    .flatMap((folder) =>
      fs
        .readdirSync(here(`../../../src/${folder}`), { recursive: true })
        .filter((file) => file.endsWith('.ts'))
        .map((file) => fs.readFileSync(here(`../../../src/${folder}/${file}`), 'utf8')),
    )
    .join('\n');
  const undeclared = [...source.matchAll(/\benum (\w+) \{([^}]*)\}/g)]
    .filter(([, , body]) => /(^|,)\s*\w+,/m.test(body.replace(/\/\*.*?\*\/|\/\/[^\n]*/gs, '')))
    .map(([, name]) => name)
    .filter((name) => !new RegExp(`declareCode\\([^)]*, ${name}\\)`).test(source));
  expect(undeclared.filter((name) => !needNoCode.includes(name))).toEqual([]);
});
