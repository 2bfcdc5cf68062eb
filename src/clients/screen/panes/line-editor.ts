import termkit from 'terminal-kit';

/** As in readline, a word is letters and digits, and goes with the gap between it and the cursor. */
const NEXT_WORD = /^[^\p{L}\p{N}]*[\p{L}\p{N}]*/u;

const reversed = (text: string) => [...text].reverse().join('');
const firstWord = (text: string) => NEXT_WORD.exec(text)?.[0] ?? '';
const lastWord = (text: string) => reversed(firstWord(reversed(text)));
const capitalised = (word: string) =>
  word.toLowerCase().replace(/[\p{L}\p{N}]/u, (first) => first.toUpperCase());

/** The console's prompt, with readline's keys and a history. */
export class LineEditor {
  private before = '';
  private after = '';
  private readonly history: string[] = [];
  /** How far back the line comes from; 0 is the one being written, which waits in `draft` meanwhile. */
  private age = 0;
  private draft = '';
  /** The words that were deleted last, for Ctrl-Y. */
  private killed = '';

  /** The text on either side of the cursor. */
  get parts(): [before: string, after: string] {
    return [this.before, this.after];
  }

  get text(): string {
    return this.before + this.after;
  }

  /** Empties the prompt, and returns what it held. */
  take(): string {
    const { text } = this;
    if (text.trim() && text !== this.history.at(-1)) this.history.push(text);
    this.clear();
    return text;
  }

  clear(): void {
    this.age = 0;
    this.set('');
  }

  /** Extends the text before the cursor as far as its completions agree. If that is not at all, returns their last words. */
  complete(completionsOf: (start: string) => string[]): string[] {
    const completions = [...new Set(completionsOf(this.before))];
    const common: string | string[] = termkit.autoComplete(completions, this.before, true);
    if (Array.isArray(common)) return completions.map((line) => line.slice(this.before.search(/[\w.]*$/)));
    this.before = completions.length === 1 ? `${common} ` : common;
    return [];
  }

  key(name: string): void {
    const { before, after, text } = this;
    const previous = /.$/u.exec(before)?.[0] ?? '';
    const next = /^./u.exec(after)?.[0] ?? '';
    const shortened = before.slice(0, before.length - previous.length);
    const wordBefore = lastWord(before);
    const wordAfter = firstWord(after);
    const upToWord = before.slice(0, before.length - wordBefore.length);
    const pastWord = after.slice(wordAfter.length);
    switch (name) {
      case 'LEFT':
      case 'CTRL_B':
        return this.set(shortened, previous + after);
      case 'RIGHT':
      case 'CTRL_F':
        return this.set(before + next, after.slice(next.length));
      case 'HOME':
      case 'CTRL_A':
        return this.set('', text);
      case 'END':
      case 'CTRL_E':
        return this.set(text);
      case 'BACKSPACE':
        return this.set(shortened, after);
      case 'DELETE':
      case 'CTRL_D':
        return this.set(before, after.slice(next.length));
      case 'CTRL_W':
        return this.killAllBut(before.slice(0, before.trimEnd().lastIndexOf(' ') + 1), after);
      case 'CTRL_U':
        return this.killAllBut('', after);
      case 'CTRL_K':
        return this.killAllBut(before, '');
      case 'CTRL_Y':
        return this.insert(this.killed);
      case 'ALT_B':
      case 'ALT_LEFT':
      case 'CTRL_LEFT':
        return this.set(upToWord, wordBefore + after);
      case 'ALT_F':
      case 'ALT_RIGHT':
      case 'CTRL_RIGHT':
        return this.set(before + wordAfter, pastWord);
      case 'ALT_BACKSPACE':
        return this.killAllBut(upToWord, after);
      case 'ALT_D':
      case 'CTRL_DELETE':
        return this.killAllBut(before, pastWord);
      case 'ALT_U':
        return this.set(before + wordAfter.toUpperCase(), pastWord);
      case 'ALT_L':
        return this.set(before + wordAfter.toLowerCase(), pastWord);
      case 'ALT_C':
        return this.set(before + capitalised(wordAfter), pastWord);
      case 'ALT_.':
      case 'ALT__':
        return this.insert(this.history.at(-1)?.trim().split(' ').at(-1) ?? '');
      case 'ALT_<':
        return this.recall(this.history.length);
      case 'ALT_>':
        return this.recall(0);
      case 'UP':
      case 'CTRL_P':
        return this.recall(this.age + 1);
      case 'DOWN':
      case 'CTRL_N':
        return this.recall(this.age - 1);
      default:
        if ([...name].length === 1) this.insert(name);
    }
  }

  insert(text: string): void {
    this.before += text;
  }

  set(before: string, after = ''): void {
    this.before = before;
    this.after = after;
  }

  private killAllBut(before: string, after: string): void {
    const { text } = this;
    this.killed = text.slice(before.length, text.length - after.length) || this.killed;
    this.set(before, after);
  }

  private recall(age: number): void {
    if (age < 0 || age > this.history.length) return;
    if (this.age === 0) this.draft = this.text;
    this.age = age;
    this.set(age === 0 ? this.draft : this.history[this.history.length - age]);
  }
}
