import fs from 'node:fs';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { Feed } from '../../../src/clients/screen/sound/feed.ts';
import { ShortPipe } from '../../../src/clients/screen/sound/short-pipe.ts';
import { scratch } from '../../target/guest.ts';
import { eventually, FakeTerminal } from './fake-terminal.ts';

const FRAME = new Int16Array(2 * 882).map((_, index) => (index & 64 ? 8000 : -8000));
const millisecondsOf = (samples: Int16Array) => samples.length / 88.2;

/** Feeds frames at these times to a player that drains at the real rate. */
function played(times: number[]) {
  const feed = new Feed();
  let dryAt = times[0];
  let gaps = 0;
  let longestDelay = 0;
  for (const time of times) {
    const stream = feed.take(FRAME, time);
    if (time > dryAt) gaps++;
    dryAt = Math.max(dryAt, time) + millisecondsOf(stream);
    if (stream.length > 0) longestDelay = Math.max(longestDelay, dryAt - 20 - time);
  }
  return { gaps, longestDelay };
}

const onTime = Array.from({ length: 500 }, (_, frame) => 20 * frame);

describe('the feed', () => {
  it('leaves no gap for frames that are 50 ms late', () => {
    const { gaps, longestDelay } = played(
      onTime.map((time) => (time % 200 >= 100 && time % 200 < 150 ? time - (time % 200) + 150 : time)),
    );
    expect([gaps, Math.round(longestDelay)]).toEqual([0, 55]);
  });

  it('does not stay behind after a stall', () => {
    const { gaps, longestDelay } = played(onTime.map((time) => (time > 1000 ? Math.max(time, 1300) : time)));
    expect(gaps).toBe(1);
    expect(longestDelay).toBeLessThanOrEqual(80);
  });

  it('lets a steady level die away', () => {
    const feed = new Feed();
    const streams = onTime.slice(0, 25).map((time) => feed.take(new Int16Array(2 * 882).fill(9000), time));
    expect([Math.max(...streams[0]) > 8900, Math.max(...streams[24])]).toEqual([true, 0]);
  });
});

it('the pipe keeps only the newest whole samples for a reader that is behind', () => {
  const pipe = new ShortPipe({ most: 12, least: 4 });
  onTestFinished(() => pipe.close());
  const read = (length: number) => {
    const bytes = Buffer.alloc(length);
    return bytes.toString('latin1', 0, fs.readSync(pipe.outlet, bytes));
  };
  pipe.write(Buffer.from('aaaabbbb'));
  pipe.write(Buffer.from('ccccdddd'));
  expect(read(1)).toBe('a');
  pipe.write(Buffer.from('eeee'));
  expect(read(100)).toBe('cccddddeeee');
});

describe('the screen', () => {
  const TONE = `
        move.l  #wave,$dff0a0
        move.w  #1,$dff0a4
        move.w  #2000,$dff0a6
        move.w  #64,$dff0a8
        move.w  #$8201,$dff096
idle:   bra.s   idle
wave:   dc.w    $40c0`;

  /** PipeWire's player is there without its server, and ALSA's works. */
  function withPlayers(variables = { SSH_CLIENT: '' }) {
    const file = scratch({ 'tone.s': TONE });
    const script = (name, body) => fs.writeFileSync(file(name), `#!/bin/sh\n${body}\n`, { mode: 0o755 });
    script('pw-cat', 'exit 1');
    script('aplay', `PATH=/usr/bin:/bin exec cat > '${file('heard')}'`);
    for (const [name, value] of Object.entries({ PATH: file(), ...variables })) vi.stubEnv(name, value);
    onTestFinished(() => void vi.unstubAllEnvs());
    return { file, open: () => new FakeTerminal(120, 40, '', { file: file('tone.s') }) };
  }

  it('plays through the first player that works, until it is muted, which is remembered', async () => {
    const { file, open } = withPlayers();
    const terminal = open();
    await eventually(() => {
      const samples = new Int16Array(new Uint8Array(fs.readFileSync(file('heard'))).buffer);
      const loudest = (side) =>
        samples.reduce((most, each, at) => (at % 2 === side ? Math.max(most, each) : most), 0);
      expect([loudest(0) > 8000, loudest(1)]).toEqual([true, 0]);
    });
    terminal.type('M');
    await terminal.shows('sound off');
    expect(terminal.target.machine.ports.isRecording).toBe(false);
    expect(open().target.machine.ports.isRecording).toBe(false);
  });

  it('says so when no player works, and then makes no samples', async () => {
    const { file, open } = withPlayers();
    fs.rmSync(file('aplay'));
    const terminal = open();
    await terminal.shows('no sound: none of');
    expect(terminal.target.machine.ports.isRecording).toBe(false);
  });

  it('is silent at the far end of SSH, and says what to do', async () => {
    const terminal = withPlayers({ SSH_CLIENT: '192.0.2.1 50000 22' }).open();
    terminal.type('M');
    await terminal.shows('attach --audio -');
    expect(terminal.target.machine.ports.isRecording).toBe(false);
  });
});
