/* eslint-disable no-control-regex -- escape sequences are this file's subject */
import type { Point } from '../../debugger/geometry.ts';
import { FOCUS_LOST, keyChange, type KeyChange } from './kitty.ts';
import { profileOf } from './profile.ts';

export interface MouseInput extends Point {
  readonly action: 'move' | 'press' | 'release' | 'wheelUp' | 'wheelDown';
  readonly button: 'left' | 'middle' | 'right' | 'none';
}

export interface InputListener {
  /** A printable character as itself; any other key by terminal-kit's name for it, such as `F9` or `CTRL_C`. */
  key(name: string): void;
  mouse(input: MouseInput): void;
  /** Instead of `key`, while releases are reported. With no change, the focus is lost and so every key is up. */
  keyChanged(change?: KeyChange): void;
  /** The terminal's answer to a status request. */
  acknowledged(): void;
  /** Its answer to any other question. */
  answered(answer: string): void;
}

/** A reported setting or colour, the old three-byte mouse report, a control sequence, a function key, or one character. */
const token =
  /\x1b(?:P[01]\$r|\]11;)[ -~]*(?:\x07|\x1b\\)|\x1b\[M[^]{3}|\x1b\[[0-?]*[ -/]*[@-~]|\x1bO[@-~]|[^]/gu;
const unfinished = /\x1b(?:\[M[^]{0,2}|\[[0-?]{0,32}|O|(?:P[01]|\]1)[ -~]{0,64}\x1b?|[P\]])?$/u;
const answer = /^\x1b(?:[P\]]|\[[>?])/;
const mouseReport = /^\x1b\[<(\d+);(\d+);(\d+)([Mm])$/;
/** What is left of a report when its first byte came so early that it was taken for the Esc key. */
const beheadedReport = /^\[(?:0n|<\d+;)/;

/** Bits of a mouse report's code. */
const MOTION = 32;
const WHEEL = 64;

const ESCAPE_KEY_MS = 40;
const ABANDON_MS = 1000;

/** Splits what the terminal sends into events, however it was cut into chunks on the way. */
export class InputDecoder {
  reportsReleases = false;
  private readonly keymap = profileOf('xterm').rKeymap;
  private pending = '';
  private previous = '';
  private timer?: NodeJS.Timeout;

  constructor(private readonly listener: InputListener) {}

  write(chunk: string): void {
    clearTimeout(this.timer);
    const lost = this.previous === '\x1b' && !this.pending && beheadedReport.test(chunk) ? '\x1b' : '';
    const text = this.pending + lost + chunk;
    this.pending = unfinished.exec(text)?.[0] ?? '';
    for (const [sequence] of text.slice(0, text.length - this.pending.length).matchAll(token))
      this.emit(sequence);
    if (!this.pending) return;
    const escapeKey = this.pending === '\x1b';
    this.timer = setTimeout(
      () => {
        this.pending = '';
        if (escapeKey) this.emit('\x1b');
      },
      escapeKey ? ESCAPE_KEY_MS : ABANDON_MS,
    ).unref();
  }

  private emit(sequence: string): void {
    const afterReturn = this.previous === '\r';
    this.previous = sequence;
    const report = mouseReport.exec(sequence);
    const change = this.reportsReleases ? keyChange(sequence) : undefined;
    if (change || sequence === FOCUS_LOST) {
      this.listener.keyChanged(change);
    } else if (report) {
      this.mouse(Number(report[1]), Number(report[2]), Number(report[3]), report[4] === 'm');
    } else if (sequence.startsWith('\x1b[M')) {
      const [code, column, row] = [3, 4, 5].map((at) => sequence.charCodeAt(at) - 32);
      if (code === 3) this.mouse(0, column, row, true);
      else this.mouse(code, column, row, false);
    } else if (sequence === '\x1b[0n') {
      this.listener.acknowledged();
    } else if (answer.test(sequence)) {
      this.listener.answered(sequence);
    } else if (sequence === '\x1d') {
      this.listener.key('CTRL_]');
    } else if (sequence === '\n') {
      if (!afterReturn) this.listener.key('ENTER');
    } else {
      const name = /^\P{Cc}/u.test(sequence) ? sequence : this.keymap[sequence.length]?.[sequence]?.name;
      if (name) this.listener.key(name);
    }
  }

  private mouse(code: number, column: number, row: number, released: boolean): void {
    const place = { x: column - 1, y: row - 1 };
    if (code & WHEEL) {
      const action = (['wheelUp', 'wheelDown'] as const).at(code & 3);
      if (action) this.listener.mouse({ ...place, action, button: 'none' });
      return;
    }
    const button = (['left', 'middle', 'right', 'none'] as const)[code & 3];
    const change = released ? 'release' : 'press';
    this.listener.mouse({ ...place, button, action: code & MOTION ? 'move' : change });
  }
}
