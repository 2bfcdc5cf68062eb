/** Stereo samples in an emulated second of recorded sound. */
export const SAMPLE_RATE = 44100;
