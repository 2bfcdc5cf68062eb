/** Parses the addressing modes, in Motorola's old syntax, `4(a0)`, and its new one, `(4,a0)`. */
import { quote } from '../base/errors.ts';
import { Mode } from '../cpu/operands.ts';
import { motorola } from './dialects.ts';
import { SourceError } from './errors.ts';
import { matchAt, parseExpression, parseWholeExpression, skipBlanks, type Expression } from './expression.ts';

/** Any constant is `Immediate`, and any bare address `AbsoluteLong`, until an instruction says otherwise. */
export interface WrittenOperand {
  readonly mode: Mode;
  /** From 0 to 7, or the mask of a register list. */
  readonly register: number;
  /** The high byte of an index word. */
  readonly index: number;
  readonly expression?: Expression;
  /** Such as `#$ff80.w`, which gives a byte immediate its unused high byte too. */
  readonly isWholeWord?: boolean;
  readonly at: number;
}

export type NamedRegister = Pick<WrittenOperand, 'mode' | 'register'>;

const builtIn = new Map<string, NamedRegister>([
  ['sp', { mode: Mode.AddressRegister, register: 7 }],
  ['pc', { mode: Mode.PcDisplacement, register: 0 }],
  ['sr', { mode: Mode.StatusRegister, register: 0 }],
  ['ccr', { mode: Mode.ConditionCodes, register: 0 }],
  ['usp', { mode: Mode.UserStackPointer, register: 0 }],
]);
for (let register = 0; register < 8; register++) {
  builtIn.set(`d${register}`, { mode: Mode.DataRegister, register });
  builtIn.set(`a${register}`, { mode: Mode.AddressRegister, register });
}

const NO_ALIASES = Symbol();

/** The processor's names for its registers, and those that `equr` and `reg` add. */
export class RegisterNames {
  private readonly aliases = new Map<string, NamedRegister>();
  /** Changes with the names, so that an operand parsed earlier can be told to be stale. */
  version: symbol = NO_ALIASES;

  get(name: string): NamedRegister | undefined {
    return (name.length <= 3 ? builtIn.get(name.toLowerCase()) : undefined) ?? this.aliases.get(name);
  }

  set(name: string, register: NamedRegister): void {
    this.aliases.set(name, register);
    this.version = Symbol();
  }
}

export const isGeneral = ({ mode }: NamedRegister) => mode <= Mode.AddressRegister;
export const numberOf = ({ mode, register }: NamedRegister) =>
  (mode === Mode.AddressRegister ? 8 : 0) + register;

/** The MOVEM mask of a list or of a lone register. */
export const maskOf = (list: NamedRegister) => (isGeneral(list) ? 1 << numberOf(list) : list.register);

const SIZE = /\.[wl]\b/iy;
const SCALE = /\*\d+/y;
const WHOLE_WORD = /^\$[\da-f]{4}\.w$/i;
const DIGIT = /[0-7]\b/y;

class OperandParser {
  private at: number;

  constructor(
    private readonly text: string,
    private readonly start: number,
    private readonly names: RegisterNames,
  ) {
    this.at = start;
  }

  parse(): WrittenOperand {
    const operand = this.operand();
    this.at = skipBlanks(this.text, this.at);
    if (this.at < this.text.length) this.fail(`unexpected ${quote(this.text.slice(this.at))}`);
    return operand;
  }

  private operand(): WrittenOperand {
    if (this.take('#')) {
      const isWholeWord = WHOLE_WORD.test(this.text.slice(this.at));
      const expression = parseWholeExpression(
        isWholeWord ? this.text.slice(0, -2) : this.text,
        motorola,
        this.at,
      );
      this.at = this.text.length;
      const immediate = this.make(Mode.Immediate, 0, expression);
      return isWholeWord ? { ...immediate, isWholeWord } : immediate;
    }
    const register = this.register();
    if (register) return this.registerOrList(register);

    const decrements = this.take('-');
    const base = this.take('(') && this.register();
    if (base && base.mode < Mode.StatusRegister && !decrements) return this.indirect(base);
    if (base && decrements) {
      if (base.mode !== Mode.AddressRegister) this.fail('expected an address register', this.start);
      this.close();
      return this.make(Mode.PreDecrement, base.register);
    }

    // In `(4,a0)` and `(4.w)` the bracket is part of the mode. In `(4+2)*2(a0)` it is part of the expression.
    this.at = this.start;
    if (this.take('(')) {
      const inner = this.address();
      if (this.take(',')) return this.indirect(this.register(), inner.expression);
      if (inner.size && this.take(')')) return this.absolute(inner);
    }
    this.at = this.start;
    const outer = this.address();
    return this.take('(') ? this.indirect(this.register(), outer.expression) : this.absolute(outer);
  }

  private address() {
    const { expression, end } = parseExpression(this.text, motorola, this.at);
    this.at = end;
    return { expression, size: this.match(SIZE) };
  }

  private absolute({ expression, size }: { expression: Expression; size?: string }): WrittenOperand {
    return this.make(size === '.w' ? Mode.AbsoluteShort : Mode.AbsoluteLong, 0, expression);
  }

  /** The rest of a mode whose base register has just been read. */
  private indirect(base: NamedRegister | undefined, displacement?: Expression): WrittenOperand {
    const onPc = base?.mode === Mode.PcDisplacement;
    if (!base || (!onPc && base.mode !== Mode.AddressRegister)) {
      this.fail('expected an address register or pc in the brackets', this.start);
    }
    const index = this.take(',') ? this.index() : undefined;
    this.close();
    if (index !== undefined)
      return this.make(onPc ? Mode.PcIndexed : Mode.Indexed, base.register, displacement, index);
    if (onPc) return this.make(Mode.PcDisplacement, 0, displacement);
    if (displacement) return this.make(Mode.Displacement, base.register, displacement);
    return this.make(this.take('+') ? Mode.PostIncrement : Mode.Indirect, base.register);
  }

  private index(): number {
    const register = this.generalRegister();
    const isLong = this.match(SIZE) === '.l';
    const at = this.at;
    if ((this.match(SCALE) ?? '*1') !== '*1') this.fail('the 68000 cannot scale an index', at);
    return (numberOf(register) << 4) | (isLong ? 8 : 0);
  }

  private registerOrList(first: NamedRegister): WrittenOperand {
    if (first.mode === Mode.PcDisplacement) this.fail('pc can only be used in brackets', this.start);
    if (this.at === this.text.length) return this.make(first.mode, first.register);
    let mask = 0;
    this.at = this.start;
    do mask |= this.range();
    while (this.take('/'));
    return this.make(Mode.RegisterList, mask);
  }

  /** `d0`, `d0-d3`, `d0-3` or the name of a list. */
  private range(): number {
    const first = this.register();
    if (first?.mode === Mode.RegisterList) return first.register;
    if (!first || !isGeneral(first)) this.fail('expected a data or address register');
    if (!this.take('-')) return maskOf(first);
    const digit = this.match(DIGIT);
    const last = digit ? { ...first, register: Number(digit) } : this.generalRegister();
    const [low, high] = [maskOf(first), maskOf(last)].sort((a, b) => a - b);
    return high * 2 - low;
  }

  private generalRegister(): NamedRegister {
    const register = this.register();
    if (!register || !isGeneral(register)) this.fail('expected a data or address register');
    return register;
  }

  private register(): NamedRegister | undefined {
    const at = skipBlanks(this.text, this.at);
    const name = matchAt(motorola.name, this.text, at) ?? '';
    const register = this.names.get(name);
    if (register) this.at = at + name.length;
    return register;
  }

  private take(character: string): boolean {
    const at = skipBlanks(this.text, this.at);
    if (this.text[at] === character) this.at = at + 1;
    return this.text[at] === character;
  }

  private match(pattern: RegExp): string | undefined {
    const found = matchAt(pattern, this.text, this.at);
    if (found) this.at += found.length;
    return found?.toLowerCase();
  }

  private close(): void {
    if (!this.take(')')) this.fail("expected ')'");
  }

  private make(mode: Mode, register: number, expression?: Expression, index = 0): WrittenOperand {
    return { mode, register, index, expression, at: this.start };
  }

  private fail(message: string, at = this.at): never {
    throw new SourceError(message, at);
  }
}

/** Parses from `start` to the end of the text. */
export const parseOperand = (text: string, start: number, names: RegisterNames): WrittenOperand =>
  new OperandParser(text, start, names).parse();
