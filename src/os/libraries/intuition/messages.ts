/** IDCMP: the messages that tell a window's owner what has happened. */
import { MemoryFlag, Offset } from '../../structures.ts';
import type { System } from '../../system.ts';
import { nodesOf, remove } from '../exec/lists.ts';
import { allocMem, freeMem } from '../exec/memory.ts';
import { allocSignal, freeSignal, initPort, NO_SIGNAL, PortAction, putMessage } from '../exec/signals.ts';
import { MICROSECONDS, systemTime } from '../timer/clock.ts';
import { Idcmp, IntuiMessage, WindowFlag, type Window } from './structures.ts';

/** Of one class, for a program that does not read them. */
const MOST_WAITING = { mouseMoves: 5, others: 50 };

export interface Happening {
  readonly Code?: number;
  readonly Qualifier?: number;
  readonly IAddress?: number;
  readonly MouseX?: number;
  readonly MouseY?: number;
}

export function currentTime(system: System) {
  const time = systemTime(system);
  return { Seconds: Math.floor(time / MICROSECONDS), Micros: time % MICROSECONDS };
}

const messagesAt = (system: System, port: number) =>
  port ? nodesOf(system, port + Offset.mp_MsgList).map((node) => IntuiMessage(system, node)) : [];

function discard(system: System, window: Window, port: number): void {
  for (const message of messagesAt(system, port)) {
    if (message.ReplyPort !== window.OwnWindowPort) continue;
    if (message.Class === Idcmp.ticks) window.Flags &= ~WindowFlag.ticked;
    freeMem(system, remove(system, message.address), IntuiMessage.size);
  }
}

/** Says whether the window has asked for that class. The next tick comes only once the last has been answered. */
export function send(system: System, window: Window, Class: number, happening: Happening = {}): boolean {
  if (window.address === 0 || window.UserPort === 0 || !(window.IDCMPFlags & Class)) return false;
  discard(system, window, window.OwnWindowPort);
  const waiting = messagesAt(system, window.UserPort).filter((message) => message.Class === Class).length;
  if (waiting >= (Class === Idcmp.mouseMove ? MOST_WAITING.mouseMoves : MOST_WAITING.others)) return true;
  if (Class === Idcmp.ticks && window.Flags & WindowFlag.ticked) return true;
  const message = IntuiMessage(system, allocMem(system, IntuiMessage.size, MemoryFlag.clear));
  if (message.address === 0) return true;
  if (Class === Idcmp.ticks) window.Flags |= WindowFlag.ticked;
  const { address, MouseX, MouseY, OwnWindowPort } = window;
  message.set({
    Class,
    MouseX,
    MouseY,
    IAddress: address,
    IDCMPWindow: address,
    ...currentTime(system),
    ...happening,
  });
  message.set({ ReplyPort: OwnWindowPort, Length: IntuiMessage.size });
  putMessage(system, window.UserPort, message.address);
  return true;
}

/** A window gets a port when it first asks for messages, unless its owner has put one there. */
export function modifyIdcmp(system: System, window: Window, classes: number): number {
  window.IDCMPFlags = classes;
  if (classes && window.WindowPort === 0) {
    window.WindowPort = window.OwnWindowPort;
    initPort(system, window.WindowPort, 0);
    system.setByte(window.WindowPort + Offset.mp_Flags, PortAction.ignore);
  }
  if (classes && window.UserPort === 0) {
    const bit = allocSignal(system, NO_SIGNAL);
    if (bit < 0) return system.refuse('a signal for a window');
    window.UserPort = window.OwnUserPort;
    initPort(system, window.UserPort, bit);
  }
  if (classes === 0) {
    for (const port of [window.UserPort, window.WindowPort]) discard(system, window, port);
    if (window.UserPort === window.OwnUserPort)
      freeSignal(system, system.byte(window.UserPort + Offset.mp_SigBit));
    window.UserPort = 0;
  }
  return 1;
}
