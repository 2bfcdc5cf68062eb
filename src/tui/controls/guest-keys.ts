/** A terminal's keys as the Amiga's keyboard and joystick. */
import { chordNamed, chordTyping, type Chord, keyNames } from '../../debugger/input/key-names.ts';
import type { Session } from '../../debugger/session.ts';
import type { JoystickSwitch } from '../../machine/ports.ts';
import type { KeyChange } from '../terminal/kitty.ts';

const standIns: Partial<Record<string, string>> = { INSERT: 'help', HOME: 'lamiga', END: 'ramiga' };
const SAME_NAME =
  /^((CTRL|SHIFT|ALT)_)*([A-Z]|F([1-9]|10)|UP|DOWN|LEFT|RIGHT|TAB|ENTER|ESCAPE|BACKSPACE|DELETE)$/;
const directions: Partial<Record<string, JoystickSwitch>> = {
  UP: 'up',
  DOWN: 'down',
  LEFT: 'left',
  RIGHT: 'right',
};
const JOYSTICK_PORT = 1;

/** By the names that `InputDecoder` gives. */
function guestChord(key: string): Chord | undefined {
  const name =
    standIns[key] ?? (SAME_NAME.test(key) || keyNames.includes(key) ? key.replaceAll('_', '+') : undefined);
  return chordTyping(key) ?? (name ? chordNamed(name) : undefined);
}

/** Lasts for as long as the Amiga has the keys. With `joystick`, the arrows and Space are the stick's. */
export class GuestKeys {
  private readonly held = new Set<string>();

  constructor(
    private readonly session: Session,
    readonly joystick: boolean,
  ) {}

  /** From a terminal that tells of no releases, so a repeat of an arrow is taken to mean that it is still down. */
  tap(key: string): void {
    const closed = this.switchOf(key);
    const chord = guestChord(key);
    if (closed) this.session.joysticks.tap(JOYSTICK_PORT, closed);
    else if (chord) this.session.keyboard.tap(chord, key in directions);
  }

  change({ key, down }: Pick<KeyChange, 'key' | 'down'>): void {
    if (down === this.held.has(key)) return;
    if (down) this.held.add(key);
    else this.held.delete(key);
    const closed = this.switchOf(key);
    const chord = guestChord(key);
    const act = down ? 'hold' : 'release';
    if (closed) this.session.joysticks[act]({ port: JOYSTICK_PORT, switches: [closed] });
    else if (chord) this.session.keyboard[act](chord);
  }

  releaseAll(): void {
    for (const key of this.held) this.change({ key, down: false });
  }

  private switchOf(key: string): JoystickSwitch | undefined {
    if (!this.joystick) return undefined;
    return key === ' ' ? 'fire' : directions[key];
  }
}
