/* eslint-disable no-control-regex -- escape sequences are this file's subject */
import { type KeyChange, nameOf } from './key-names.ts';
import { keyIn } from './keys.ts';
import { FOCUS_LOST } from './kitty.ts';
import { isMouseReport, MouseDecoder, type MouseInput } from './mouse.ts';

export interface InputListener {
  /** A printable character as itself; any other key by a name such as `F9`, `CTRL_C` or `ALT_Q`. */
  key(name: string): void;
  mouse(input: MouseInput): void;
  /** Instead of `key`, while releases are reported. With no change, the focus is lost and so every key is up. */
  keyChanged(change?: KeyChange): void;
  /** All of a paste at once, or nothing if it is over `MAX_PASTE_BYTES`. */
  pasted(text?: string): void;
  /** The terminal's answer to a status request. */
  acknowledged(): void;
  /** Its answer to any other question. */
  answered(answer: string): void;
}

export const MAX_PASTE_BYTES = 1 << 20;

const ESC = '\x1b';
const ACKNOWLEDGEMENT = '\x1b[0n';
const PASTE_START = '\x1b[200~';
const PASTE_END = '\x1b[201~';

const anyOf = (...patterns: RegExp[]) => `(?:${patterns.map(({ source }) => source).join('|')})`;

/** The patterns match bytes, since the old mouse report is no UTF-8. */
const character = /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}|[^\x1b]/;
const sequence = anyOf(
  /\x1b[P\]X^_][^\x07\x1b]*(?:\x07|\x1b\\)/, // a string, such as a reported setting or colour
  /\x1b\[M[^\x1b]{3}/, // the old mouse report
  /\x1b\[<[\d;-]+[Mm]/, // the newer one, which may hold a minus sign
  /\x1b\[\[[A-Z]/, // the Linux console's function keys
  /\x1b\[\d+\$(?!y)/, // rxvt's keys with Shift
  /\x1b\[[0-?]*[ -/]*[@-~]/,
  /\x1bO[\d;]*[@-~]/,
  /\x1b\[[0-?]+|\x1bO[\d;]+|\x1b(?:\]\d|P[!-?]|_G)[^\x07\x1b]*/, // cut short by what follows
);
/** Alt puts an Esc before a character or a sequence. */
const token = new RegExp(`\x1b?${sequence}|\x1b?${anyOf(character)}|\x1b\x1b$|\x1b`, 'y');

const unfinishedSequence = anyOf(
  /\x1b(?:\]\d|P[!-?]|_G)[^\x07\x1b]*\x1b?/,
  /\x1b\[(?:M[^\x1b]{0,2}|\[|(?!\d+\$)[0-?]*[ -/]*)/,
  /\x1bO[\d;]*/,
  /\x1b[P\]_]?/,
  /[\xc2-\xdf]|[\xe0-\xef][\x80-\xbf]?|[\xf0-\xf4][\x80-\xbf]{0,2}/,
);
const unfinished = new RegExp(`\x1b?${unfinishedSequence}$`, 'y');
/** The start of a sequence, or else Esc or a key with Alt. Only a pause tells which. */
const keyOrStart = /^\x1b(?:\x1b?[[\]OP_]?)$/;
/** Such a start may have been taken for a key because the rest of its report was held up. */
const report = /^\x1b\[[\d<>?]/;
const answer = /^\x1b(?:[P\]].|_Gi=|\[[>?]|\[[\d;]+t$)/;

const ESCAPE_KEY_MS = 40;
/** Alt with `[` or `O` is rare, and can wait longer. */
const ALT_KEY_MS = 200;
const ABANDON_MS = 1000;
/** A paste whose end is lost must not keep the keys for ever. */
const ABANDON_PASTE_MS = 5000;

const asUtf8 = (bytes: string) => Buffer.from(bytes, 'latin1').toString();

function matchAt(pattern: RegExp, text: string, index: number): string | undefined {
  pattern.lastIndex = index;
  return pattern.exec(text)?.[0];
}

/** Splits what the terminal sends into events, however it was cut into chunks on the way. */
export class InputDecoder {
  reportsReleases = false;
  private readonly mouse = new MouseDecoder();
  /** Like all text here, it has a character for each byte. */
  private pending = '';
  private previous = '';
  /** What has come of a paste that has not ended. */
  private paste?: string;
  private timer?: NodeJS.Timeout;
  private pasteTimer?: NodeJS.Timeout;

  constructor(
    private readonly listener: InputListener,
    private readonly term = process.env.TERM ?? '',
  ) {}

  write(chunk: Buffer | string): void {
    clearTimeout(this.timer);
    const bytes = Buffer.from(chunk).toString('latin1');
    const followsStart = !this.pending && keyOrStart.test(this.previous);
    // A person types one character at a time.
    const wasHeldUp = followsStart && bytes.length > 1 && report.test(this.previous + bytes);
    this.split((wasHeldUp ? this.previous : this.pending) + bytes, true);
    if (!this.pending || this.paste !== undefined) return;
    const isKey = keyOrStart.test(this.pending);
    const giveUp = () => this.split(isKey ? this.pending : '', false);
    const keyMs = this.pending.endsWith(ESC) ? ESCAPE_KEY_MS : ALT_KEY_MS;
    this.timer = setTimeout(giveUp, isKey ? keyMs : ABANDON_MS).unref();
  }

  private split(bytes: string, moreMayCome: boolean): void {
    let at = 0;
    while (at < bytes.length) {
      const taken =
        this.paste === undefined ? this.takeToken(bytes, at, moreMayCome) : this.takePasted(bytes, at);
      if (!taken) break;
      at += taken.length;
    }
    this.pending = bytes.slice(at);
  }

  private takeToken(bytes: string, at: number, moreMayCome: boolean): string | undefined {
    if (moreMayCome && matchAt(unfinished, bytes, at)) return undefined;
    const found = matchAt(token, bytes, at) ?? bytes[at];
    // Before anything but a key's sequence, an Esc is the key itself.
    const isEscapeKey = found.startsWith(ESC + ESC) && !this.isKey(found.slice(1));
    const taken = isEscapeKey ? ESC : found;
    this.emit(taken);
    return taken;
  }

  private isKey(bytes: string): boolean {
    return keyIn(asUtf8(bytes), this.term) !== undefined;
  }

  /** A multiplexer may answer a status request in the middle of a paste. */
  private takePasted(bytes: string, at: number): string | undefined {
    const ahead = bytes.slice(at, at + PASTE_END.length);
    const mark = [PASTE_END, ACKNOWLEDGEMENT].find((one) => ahead.startsWith(one) || one.startsWith(ahead));
    if (mark && !ahead.startsWith(mark)) return undefined;
    if (mark === PASTE_END) this.endPaste();
    else if (mark) this.listener.acknowledged();
    if (mark) return mark;

    const text = matchAt(/[^][^\x1b]*/y, bytes, at) ?? '';
    if (this.paste !== undefined && this.paste.length <= MAX_PASTE_BYTES) this.paste += text;
    this.pasteTimer?.refresh();
    return text;
  }

  private startPaste(): void {
    this.paste = '';
    this.pasteTimer = setTimeout(() => this.endPaste(), ABANDON_PASTE_MS).unref();
  }

  private endPaste(): void {
    const { paste = '' } = this;
    clearTimeout(this.pasteTimer);
    this.paste = undefined;
    this.pending = '';
    this.listener.pasted(paste.length > MAX_PASTE_BYTES ? undefined : asUtf8(paste));
  }

  private emit(bytes: string): void {
    const endsCrLf = bytes === '\n' && this.previous === '\r';
    this.previous = bytes;
    if (bytes === PASTE_START) this.startPaste();
    else if (bytes === FOCUS_LOST) this.listener.keyChanged();
    else if (bytes === ACKNOWLEDGEMENT) this.listener.acknowledged();
    else if (answer.test(bytes)) this.listener.answered(bytes);
    else if (isMouseReport(bytes)) this.emitMouse(bytes);
    else if (!endsCrLf) this.emitKey(bytes);
  }

  private emitMouse(bytes: string): void {
    const input = this.mouse.decode(bytes);
    if (input) this.listener.mouse(input);
  }

  private emitKey(bytes: string): void {
    const found = keyIn(asUtf8(bytes), this.term);
    if (!found) return;
    const { place, modifiers, released } = found;
    if (this.reportsReleases && place) this.listener.keyChanged({ key: place, modifiers, down: !released });
    else if (!released) this.listener.key(nameOf(found));
  }
}
