import type { Writable } from 'node:stream';

/** Settles when the reader has caught up, or has gone. */
export function drained(stream: Writable): Promise<void> {
  return new Promise((resolve) => {
    if (!stream.writableNeedDrain) return resolve();
    const done = () => {
      stream.off('drain', done).off('close', done);
      resolve();
    };
    stream.on('drain', done).on('close', done);
  });
}

/** A reader with this much to read is to get no more answers for now. */
export const isBehind = (stream: Writable) => stream.writableLength > 1 << 20;

/** A reader with this much to read has stalled, and is to miss what it has not asked for. */
export const hasStalled = (stream: Writable) => stream.writableLength > 8 << 20;
