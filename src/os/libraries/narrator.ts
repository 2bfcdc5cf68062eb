/** narrator.device. Some languages end a program that cannot open it. It is done with all speech at once, in silence. */
import { Offset } from '../structures.ts';
import type { Commands, Part } from '../system.ts';
import { device } from './declare.ts';
import { answer, directCalls, Standard } from './exec/devices.ts';
import { noticeSilence } from './translator.ts';

/** What a read of the mouth's shape gets while nothing is being said. */
const NO_WRITE = -8;
/** By their offsets in the request: the rate, pitch, mode, sex, volume and sampling rate. */
const USUAL_VOICE = { 48: 150, 50: 110, 52: 0, 54: 0, 62: 64, 64: 22_200 };

const done = () => 0;

const commands: Commands = {
  [Standard.write](system, request) {
    noticeSilence(system);
    return answer(system, request, system.long(request + Offset.io_Length));
  },
  [Standard.read]: () => NO_WRITE,
  [Standard.reset]: done,
  [Standard.stop]: done,
  [Standard.start]: done,
  [Standard.flush]: done,
};

const part: Part = {
  calls: directCalls,
  commands,
  isLastResort: true,
  open(system, request) {
    for (const [offset, value] of Object.entries(USUAL_VOICE))
      system.setWord(request + Number(offset), value);
    return 0;
  },
};

export const narrator = device('narrator', {}, part);
