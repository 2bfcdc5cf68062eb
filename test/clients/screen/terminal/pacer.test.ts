import { Writable } from 'node:stream';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { Pacer } from '../../../../src/clients/screen/terminal/pacer.ts';

function connect() {
  const written: string[] = [];
  const waiting: (() => void)[] = [];
  const output = new Writable({
    write(chunk, _encoding, done) {
      written.push(String(chunk));
      waiting.push(done);
    },
  });
  const pacer = new Pacer(output, () => undefined);
  const deliver = (text: string) => {
    pacer.send(text);
    waiting.shift()?.();
  };
  return { pacer, written, deliver };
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
    const { pacer } = connect();
    pacer.send('a');
    expect([pacer.takesText, pacer.room]).toEqual([false, 0]);
  });

  it('limits the bytes in flight, not the messages, and lets text go before the picture', () => {
    const { pacer, deliver } = connect();
    deliver('a');
    pacer.acknowledge();
    for (let count = 0; count < 10; count++) deliver('x'.repeat(1000));
    expect(pacer.room).toBeGreaterThan(0);
    deliver('x'.repeat(2400));
    expect([pacer.takesText, pacer.room]).toEqual([true, 0]);
    pacer.acknowledge();
    expect(pacer.room).toBeGreaterThan(0);
  });

  it.each([
    [30_000, 100],
    [125_000, 40],
    [1_000_000, 200],
    [10_000_000, 2],
  ])('fills a link of %d bytes a second and %d ms, and keeps its queue short', (rate, roundTrip) => {
    const { pacer, deliver } = connect();
    let [freeAt, sent, longestWait] = [0, 0, 0];
    const send = (bytes: number) => {
      const now = performance.now();
      freeAt = Math.max(freeAt, now) + (bytes * 1000) / rate;
      deliver('x'.repeat(bytes));
      setTimeout(() => pacer.acknowledge(), freeAt - now + roundTrip);
      [sent, longestWait] = [sent + bytes, Math.max(longestWait, freeAt - now)];
    };
    send(10);
    vi.advanceTimersByTime(roundTrip + 1);
    for (let ms = 0; ms < 10_000; ms += 5) {
      if (ms === 7000) sent = longestWait = 0;
      while (pacer.room > 0) send(Math.floor(pacer.room));
      vi.advanceTimersByTime(5);
    }
    expect(sent / 3).toBeGreaterThan(rate * 0.7);
    expect(longestWait).toBeLessThan(160);
  });

  it('keeps to a cap, however soon the answers come', () => {
    const { pacer, deliver, written } = connect();
    pacer.rateCap = 100_000;
    for (let ms = 0; ms < 2000; ms++) {
      if (pacer.room > 0) deliver('x'.repeat(pacer.room));
      pacer.acknowledge();
      vi.advanceTimersByTime(1);
    }
    expect(written.join('').length / 200_000).toBeCloseTo(1, 1);
  });

  it('goes on when an answer is lost', () => {
    const { pacer, deliver } = connect();
    deliver('a');
    pacer.acknowledge();
    deliver('x'.repeat(30_000));
    expect(pacer.takesText).toBe(false);
    vi.runAllTimers();
    expect(pacer.takesText).toBe(true);
  });

  it('does not wait for the answers of a terminal that has gone', async () => {
    const gone = new Writable({ write: (_chunk, _encoding, done) => done(new Error('EIO')) });
    const pacer = new Pacer(gone.on('error', vi.fn()), vi.fn());
    pacer.send('a');
    await expect(pacer.settle()).resolves.toBeUndefined();
  });

  it('does not wait for a terminal that never answers', () => {
    const { pacer, deliver } = connect();
    deliver('x'.repeat(20_000));
    expect(pacer.room).toBe(Infinity);
  });
});
