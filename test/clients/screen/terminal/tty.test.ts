import { EventEmitter, once } from 'node:events';
import { describe, expect, it } from 'vitest';
import { eventually, FakeTerminal } from '../fake-terminal.ts';
import { painted, paused, wrongCells } from '../paused.ts';

describe('the terminal', () => {
  const state = ({ raw, terminal: { buffer, modes } }: FakeTerminal) => [
    raw,
    buffer.active.type,
    modes.mouseTrackingMode,
    modes.wraparoundMode,
    modes.bracketedPasteMode,
  ];
  const [TAKEN, RESTORED] = [
    [true, 'alternate', 'any', false, true],
    [false, 'normal', 'none', true, false],
  ];

  it('gets no bytes while nothing changes', async () => {
    const screen = await painted();
    const before = screen.received;
    await screen.press('~\x1b[<35;5;5M');
    expect(screen.received).toBe(before);
  });

  it('does not hold up the emulation when it stalls, and then gets only the latest picture', async () => {
    const screen = await painted();
    const line = new EventEmitter();
    screen.stall = once(line, 'clear');
    const before = screen.received;
    screen.type(':click 226,92; click 290,20; frame 100; break fill\r\x1b');
    await eventually(() => expect(screen.target.breakpoints.all).toHaveLength(1));
    expect(screen.target.machine.frame).toBeGreaterThan(250);
    line.emit('clear');
    await screen.shows(`frame ${screen.target.machine.frame}`);
    await eventually(() => expect(wrongCells(screen, 4)).toEqual([]));
    expect(screen.received - before).toBeLessThan(2 * before);
  });

  it.each(['SIGTERM', 'SIGHUP', 'SIGINT'])('is restored on %s', async (signal) => {
    const screen = await paused();
    expect(state(screen)).toEqual(TAKEN);
    screen.controller.end(signal);
    expect([await screen.ended, state(screen)]).toEqual([signal, RESTORED]);
  });

  it('is restored on a crash', async () => {
    const screen = await paused();
    screen.controller.end(new Error('a bug'));
    await expect(screen.ended).rejects.toThrow('a bug');
    expect(state(screen)).toEqual(RESTORED);
  });

  it('is restored by Ctrl-C, which first pauses', async () => {
    const screen = new FakeTerminal(120, 40, '');
    await screen.shows('Running');
    screen.type('\x03');
    await screen.shows('Paused');
    screen.type('\x03');
    expect([await screen.ended, state(screen)]).toEqual([undefined, RESTORED]);
  });

  it.each(['Ctrl-Z', 'SIGTSTP'])('is restored for as long as %s lasts', async (cause) => {
    const screen = await paused();
    const whileStopped: unknown[] = [];
    screen.process.kill.mockImplementation((_, signal) => whileStopped.push(signal, state(screen)));
    if (cause === 'Ctrl-Z') screen.type('\x1a');
    else screen.process.emit(cause);
    await eventually(() =>
      expect(whileStopped).toEqual(['SIGTSTP', RESTORED, 'SIGWINCH', expect.anything()]),
    );
    await eventually(() => expect([state(screen), wrongCells(screen, 4)]).toEqual([TAKEN, []]));
  });

  it('is taken again when the process continues after SIGSTOP', async () => {
    const screen = await paused();
    screen.raw = false;
    await screen.write('\x1b[?1049l\x1b[?2004l\x1b[2J$ fg');
    screen.process.emit('SIGCONT');
    await eventually(() => expect([state(screen), wrongCells(screen, 4)]).toEqual([TAKEN, []]));
    expect(screen.process.kill.mock.calls).toEqual([[screen.process.pid, 'SIGWINCH']]);
  });

  it('stays taken after Ctrl-Z on Windows', async () => {
    const screen = await paused();
    screen.process.platform = 'win32';
    await screen.press('\x1a');
    expect([state(screen), screen.process.kill.mock.calls]).toEqual([TAKEN, []]);
  });
});
