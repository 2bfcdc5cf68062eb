import { Writable } from 'node:stream';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { Link } from '../../../src/tui/terminal/link.ts';

function connect() {
  const written: string[] = [];
  const waiting: (() => void)[] = [];
  const output = new Writable({
    write(chunk, _encoding, done) {
      written.push(String(chunk));
      waiting.push(done);
    },
  });
  const link = new Link(output, () => undefined);
  const deliver = (text: string) => {
    link.send(text);
    waiting.shift()?.();
  };
  return { link, written, deliver };
}

describe('the link', () => {
  beforeEach(() => void vi.useFakeTimers());
  afterEach(() => void vi.useRealTimers());

  it('asks for an answer after each message, and sends nothing for nothing', () => {
    const { written, deliver } = connect();
    deliver('');
    deliver('a');
    expect(written).toEqual(['a\x1b[5n']);
  });

  it('is not ready while a write is stuck', () => {
    const { link } = connect();
    link.send('a');
    expect(link.ready).toBe(false);
  });

  it('limits the bytes in flight, not the messages', () => {
    const { link, deliver } = connect();
    link.acknowledge();
    for (let count = 0; count < 10; count++) deliver('x'.repeat(1000));
    expect(link.ready).toBe(true);
    deliver('x'.repeat(5500));
    expect(link.ready).toBe(false);
    link.acknowledge();
    expect(link.ready).toBe(true);
  });

  it('goes on when an answer is lost', () => {
    const { link, deliver } = connect();
    link.acknowledge();
    deliver('x'.repeat(20_000));
    expect(link.ready).toBe(false);
    vi.runAllTimers();
    expect(link.ready).toBe(true);
  });

  it('does not wait for the answers of a terminal that has gone', async () => {
    const gone = new Writable({ write: (_chunk, _encoding, done) => done(new Error('EIO')) });
    const link = new Link(gone.on('error', vi.fn()), vi.fn());
    link.send('a');
    await expect(link.settle()).resolves.toBeUndefined();
  });

  it('does not wait for a terminal that never answers', () => {
    const { link, deliver } = connect();
    deliver('x'.repeat(20_000));
    expect(link.ready).toBe(true);
  });
});
