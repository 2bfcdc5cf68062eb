import { UserError } from '../base/errors.ts';
import { SAMPLE_RATE } from '../chipset/sound.ts';
import { MAX_WAV_DATA_BYTES, wavHeader } from '../formats/wav.ts';
import type { Target } from '../target/target.ts';
import type { Writer } from './outputs.ts';

/** `--audio`: sound goes to a draft as it plays, and the file appears when the writer is called. */
export function recordAudio(
  { machine, files }: Target,
  given: { audio?: string; 'raw-audio'?: boolean },
): Writer {
  const file = given.audio;
  if (file === undefined) return () => [];
  if (/^-$|\.(mp3|ogg|flac|aiff?|opus|m4a)$/i.test(file))
    throw new UserError(`--audio writes a WAV file, not ${file}`);
  const draft = files.draft(file);
  draft.append(wavHeader(SAMPLE_RATE, MAX_WAV_DATA_BYTES));
  let length = 0;
  const append = (samples: Int16Array) => {
    const room = Math.min(samples.byteLength, MAX_WAV_DATA_BYTES - length);
    try {
      draft.append(new Uint8Array(samples.buffer, 0, room));
    } catch {
      // The machine goes on without it, and `finish` throws the error again.
    }
    length += room;
  };
  machine.ports.recordSound(append, { filtered: !given['raw-audio'] });
  return () => {
    draft.finish(wavHeader(SAMPLE_RATE, length));
    return length === MAX_WAV_DATA_BYTES ? [`${file} ends early: a WAV file holds 4 GiB`] : [];
  };
}
