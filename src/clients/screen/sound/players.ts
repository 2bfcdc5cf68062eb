/** The usual programs that play raw samples from their standard input, each told to hold back as little as it safely can. */
import { SAMPLE_RATE } from '../../../chipset/sound.ts';

const pipewire = `--playback --format=s16 --rate=${SAMPLE_RATE} --channels=2 --latency=10ms -`;
const pulseAudio = `--raw --format=s16le --rate=${SAMPLE_RATE} --channels=2 --latency-msec=40 --client-name=halfbrite`;

/** In the order in which they are tried. PipeWire needs `--raw` from 1.4 on, and earlier versions refuse it. */
export const playerLines: readonly string[] = [
  `pw-cat --raw ${pipewire}`,
  `pw-cat ${pipewire}`,
  `pw-play --raw ${pipewire}`,
  `pw-play ${pipewire}`,
  `pacat ${pulseAudio}`,
  `paplay ${pulseAudio}`,
  `aplay -q -t raw -f S16_LE -r ${SAMPLE_RATE} -c 2 --buffer-time=50000 --period-time=10000`,
  `play -q --buffer 1024 -t raw -e signed -b 16 -L -r ${SAMPLE_RATE} -c 2 -`,
  `ffplay -nodisp -autoexit -loglevel quiet -fflags nobuffer -probesize 32 -analyzeduration 1 -f s16le -sample_rate ${SAMPLE_RATE} -ch_layout stereo -`,
];
