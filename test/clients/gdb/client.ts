import { frame, fromHex, PacketReader, toHex } from '../../../src/clients/gdb/packets.ts';

/** Stands in for gdb. */
export function client(toStub, fromStub) {
  const reader = new PacketReader();
  const state = { printed: '', answer: (text) => void text };
  fromStub.on('data', (chunk) => {
    for (const message of reader.read(chunk.toString('latin1'))) {
      if (message.kind !== 'packet') state.answer(message.kind);
      else if (/^O([\da-f]{2})+$/.test(message.text)) state.printed += fromHex(message.text.slice(1));
      else state.answer(message.text);
    }
  });
  const send = (bytes) => new Promise((resolve) => ((state.answer = resolve), toStub.write(bytes, 'latin1')));
  const ask = (text) => send(frame(text));
  const monitor = async (line) => ((state.printed = ''), await ask(`qRcmd,${toHex(line)}`), state.printed);
  return { send, ask, monitor };
}
