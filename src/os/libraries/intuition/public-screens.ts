/** Screens that are found by name. Their visitors are not counted. */
import { SizeOf } from '../../structures.ts';
import type { Part, System } from '../../system.ts';
import { needless, since } from '../declare.ts';
import { addTail, newList } from '../exec/lists.ts';
import { defaultScreen } from './screens.ts';
import { allScreens, PRIVATE, PubScreenNode, Screen } from './structures.ts';

const nameOf = (system: System, screen: Screen) => screen.PubName || system.address('workbench_title');
const allPublic = (system: System) => [
  defaultScreen(system),
  ...allScreens(system).filter(({ PubName }) => PubName),
];

/** With no name, it is the one that the program has made the default, or else the one that stands in for the Workbench. */
export function publicScreen(system: System, name: number): number {
  const screens = allPublic(system);
  const chosen = system.long(system.address('chosenPublicScreen'));
  if (name === 0) return (screens.find(({ address }) => address === chosen) ?? screens[0]).address;
  const wanted = system.text(name).toLowerCase();
  return screens.find((screen) => system.text(nameOf(system, screen)).toLowerCase() === wanted)?.address ?? 0;
}

function makeList(system: System): number {
  const list = system.address('publicScreens');
  newList(system, list);
  for (const screen of allPublic(system)) {
    PubScreenNode(system, screen.PubNode).set({ Name: nameOf(system, screen), Screen: screen.address });
    addTail(system, list, screen.PubNode);
  }
  return list;
}

export const publicScreens: Part = {
  places: { publicScreens: SizeOf.list, chosenPublicScreen: 4, publicScreenModes: 2 },
  source: 'workbench_title: dc.b "Workbench",0',
  calls: {
    ...needless('UnlockPubScreen', 'UnlockPubScreenList'),
    LockPubScreen: since(
      2,
      (system, { a0 }) => publicScreen(system, a0),
      () => 0,
    ),
    LockPubScreenList: makeList,
    NextPubScreen(system, { a0, a1: buffer }) {
      const screens = allPublic(system);
      const next = screens[(screens.findIndex(({ address }) => address === a0) + 1) % screens.length];
      system.setText(buffer, system.text(nameOf(system, next)));
      return buffer;
    },
    GetDefaultPubScreen(system, { a0: buffer }) {
      const screen = Screen(system, publicScreen(system, 0));
      if (buffer) system.setText(buffer, system.text(nameOf(system, screen)));
      return screen.address;
    },
    SetDefaultPubScreen: (system, { a0 }) =>
      system.setLong(system.address('chosenPublicScreen'), a0 && publicScreen(system, a0)),
    SetPubScreenModes(system, { d0 }) {
      const old = system.word(system.address('publicScreenModes'));
      system.setWord(system.address('publicScreenModes'), d0);
      return old;
    },
    PubScreenStatus(system, { a0, d0 }) {
      PubScreenNode(system, Screen(system, a0).PubNode).Flags = d0 & PRIVATE;
      return 1;
    },
  },
};
