/** The header of a WAV file of 16-bit stereo samples. */

const HEADER_BYTES = 44;
const FRAME_BYTES = 4;
/** Its sizes have 32 bits. */
export const MAX_WAV_DATA_BYTES = 2 ** 32 - HEADER_BYTES;

export function wavHeader(sampleRate: number, dataBytes: number): Uint8Array {
  const header = Buffer.alloc(HEADER_BYTES);
  header.write('RIFF');
  header.writeUInt32LE(HEADER_BYTES - 8 + dataBytes, 4);
  header.write('WAVEfmt ', 8);
  const [formatBytes, pcm, channels, bits] = [16, 1, 2, 16];
  header.writeUInt32LE(formatBytes, 16);
  header.writeUInt16LE(pcm, 20);
  header.writeUInt16LE(channels, 22);
  header.writeUInt32LE(sampleRate, 24);
  header.writeUInt32LE(sampleRate * FRAME_BYTES, 28);
  header.writeUInt16LE(FRAME_BYTES, 32);
  header.writeUInt16LE(bits, 34);
  header.write('data', 36);
  header.writeUInt32LE(dataBytes, 40);
  return header;
}
