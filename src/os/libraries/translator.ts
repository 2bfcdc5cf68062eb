/** translator.library. Some languages open it for every program, whether that speaks or not. It translates nothing. */
import type { LibraryCall, System } from '../system.ts';
import { library } from './declare.ts';

export const noticeSilence = (system: System) =>
  system.host.notice(
    "the program wants to speak, and stays silent: that needs Commodore's translator.library and narrator.device",
  );

const translate: LibraryCall = (system, { a1: phonemes, d1: room }) => {
  noticeSilence(system);
  if (room > 0) system.setByte(phonemes, 0);
  return 0;
};

export const translator = library(
  'translator',
  { functions: 'Translate' },
  { calls: { Translate: translate }, isLastResort: true },
);
