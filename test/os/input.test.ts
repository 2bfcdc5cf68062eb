import { describe, expect, test } from 'vitest';
import { deviceUser } from './devices.ts';

describe('an input handler', () => {
  /** It keeps the class, code, qualifier, x and y of each event. */
  function listening(then = '') {
    const subject = deviceUser(` open input,0\n command 9,handler,0\n${then}
idle:   bra.s   idle
handler: dc.l   0,0\n dc.b 2,60\n dc.l 0,next,note
note:   move.l  (a1),a2\n move.l 4(a0),(a2)+\n move.l 8(a0),(a2)+\n move.w 12(a0),(a2)+\n move.l a2,(a1)
        move.l  a0,d0\n rts
next:   dc.l    buffer
own:    dc.l    0\n dc.w $100,$45,0,0,0,0,0,0,0`);
    subject.run('until idle');
    const events = (kind) => {
      const log = subject.bytes('buffer', subject.value('[next].l - buffer'));
      return Array.from({ length: log.length / 10 }, (_, index) => log.subarray(10 * index))
        .filter((event) => event[0] === kind)
        .map((event) => [
          event.readUInt16BE(2),
          event.readUInt16BE(4),
          event.readInt16BE(6),
          event.readInt16BE(8),
        ]);
    };
    return { ...subject, events, ports: subject.target.machine.ports };
  }

  test('gets keys with their qualifiers, and the keys before', () => {
    const { run, events } = listening();
    run('key shift+a; frame 5; key kp1; frame 5');
    expect(events(1).filter(([code]) => code < 0x80)).toEqual([
      [0x60, 1, 0, 0],
      [0x20, 1, 0, 0],
      [0x1d, 0x100, 0x2001, 0],
    ]);
    expect(events(1)).toHaveLength(6);
  });

  test('gets a held key again and again, and ten ticks a second', () => {
    const { run, events, ports } = listening();
    ports.setKey(0x20, true);
    run('frame 50');
    ports.setKey(0x20, false);
    run('frame 50');
    expect(events(1).filter(([, qualifier]) => qualifier === 0x200).length).toBeOneOf([7, 8]);
    expect(events(6).length).toBeOneOf([19, 20]);
  });

  test("gets the mouse's moves and buttons", () => {
    const { run, events, ports } = listening();
    ports.moveMouse(-3, 7);
    run('frame 2');
    ports.setMouseButton('right', true);
    run('frame 2');
    expect(events(2)).toEqual([
      [0xff, 0x8000, -3, 7],
      [0x69, 0xa000, 0, 0],
    ]);
  });

  test('gets what the program writes, and nothing once it is removed', () => {
    const { run, events } = listening(' command 11,own,22\n command 10,handler,0');
    run('key a; frame 20');
    expect([events(1), events(6)]).toEqual([[[0x45, 0, 0, 0]], []]);
  });
});

test('keyboard.device waits for a key, and tells which are down', () => {
  const { run, bytes, target } = deviceUser(
    ' open keyboard,0\n command 9,buffer,22\n command 10,buffer+30,13\ndone: rts',
  );
  run('frame 5');
  target.machine.ports.setKey(0x45, true);
  run('until done');
  expect(bytes('buffer+4', 4).toString('hex')).toBe('01000045');
  expect(bytes('buffer+30', 13).toString('hex')).toBe('00000000000000002000000000');
});

test('gameport.device reports a joystick', () => {
  const { run, bytes, target } = deviceUser(` open gameport,1\n command 11,type,1\n command 13,trigger,8
 command 9,buffer,22\ndone: rts\ntrigger: dc.w 3,0,1,1\ntype: dc.b 3`);
  run('frame 5');
  target.machine.ports.setJoystick(1, new Set(['up', 'right', 'fire']));
  run('until done');
  expect(bytes('buffer+4', 10).toString('hex')).toBe('0201006840000001ffff');
});

test.each([
  [0x20, 0, 'a'],
  [0x20, 2, 'A'],
  [0x20, 4, 'A'],
  [0x01, 4, '1'],
  [0x33, 8, '\x03'],
  [0x44, 0, '\r'],
  [0x4c, 0, '\x9bA'],
  [0x59, 1, '\x9b19~'],
  [0xa0, 0, ''],
  [0x60, 1, ''],
])('key %i with qualifier %i types %j', (code, qualifier, text) => {
  const { run, bytes } =
    deviceUser(` library keymap\n lea event,a0\n lea buffer,a1\n moveq #9,d1\n sub.l a2,a2
 jmp -42(a6)\nevent: dc.w 0,0,$100,${code},${qualifier},0,0`);
  expect(bytes('buffer', run('continue').returned).toString('latin1')).toBe(text);
});

test('MapANSI finds the keys for a text', () => {
  const { run, bytes } = deviceUser(
    ' library keymap\n string a0,"q?"\n moveq #2,d0\n lea buffer,a1\n moveq #9,d1\n sub.l a2,a2\n jmp -48(a6)',
  );
  expect([...bytes('buffer', 2 * run('continue').returned)]).toEqual([0x10, 0, 0x3a, 1]);
});
