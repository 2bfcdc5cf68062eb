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

  it('has no room while a write is stuck', () => {
    const { link } = connect();
    link.send('a');
    expect([link.takesText, link.room]).toEqual([false, 0]);
  });

  it('limits the bytes in flight, not the messages, and lets text go before the picture', () => {
    const { link, deliver } = connect();
    deliver('a');
    link.acknowledge();
    for (let count = 0; count < 10; count++) deliver('x'.repeat(1000));
    expect(link.room).toBeGreaterThan(0);
    deliver('x'.repeat(2400));
    expect([link.takesText, link.room]).toEqual([true, 0]);
    link.acknowledge();
    expect(link.room).toBeGreaterThan(0);
  });

  it.each([
    [30_000, 100],
    [125_000, 40],
    [1_000_000, 200],
    [10_000_000, 2],
  ])('fills a link of %d bytes a second and %d ms, and keeps its queue short', (rate, roundTrip) => {
    const { link, deliver } = connect();
    let [freeAt, sent, longestWait] = [0, 0, 0];
    const send = (bytes: number) => {
      const now = performance.now();
      freeAt = Math.max(freeAt, now) + (bytes * 1000) / rate;
      deliver('x'.repeat(bytes));
      setTimeout(() => link.acknowledge(), freeAt - now + roundTrip);
      [sent, longestWait] = [sent + bytes, Math.max(longestWait, freeAt - now)];
    };
    send(10);
    vi.advanceTimersByTime(roundTrip + 1);
    for (let ms = 0; ms < 10_000; ms += 5) {
      if (ms === 7000) sent = longestWait = 0;
      while (link.room > 0) send(Math.floor(link.room));
      vi.advanceTimersByTime(5);
    }
    expect(sent / 3).toBeGreaterThan(rate * 0.7);
    expect(longestWait).toBeLessThan(160);
  });

  it('keeps to a cap, however soon the answers come', () => {
    const { link, deliver, written } = connect();
    link.rateCap = 100_000;
    for (let ms = 0; ms < 2000; ms++) {
      if (link.room > 0) deliver('x'.repeat(link.room));
      link.acknowledge();
      vi.advanceTimersByTime(1);
    }
    expect(written.join('').length / 200_000).toBeCloseTo(1, 1);
  });

  it('goes on when an answer is lost', () => {
    const { link, deliver } = connect();
    deliver('a');
    link.acknowledge();
    deliver('x'.repeat(30_000));
    expect(link.takesText).toBe(false);
    vi.runAllTimers();
    expect(link.takesText).toBe(true);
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
    expect(link.room).toBe(Infinity);
  });
});
