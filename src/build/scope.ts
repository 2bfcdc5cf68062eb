import type { Pattern } from 'acorn';
import type { Heap } from './heap.ts';
import { member } from './places.ts';
import { refuse } from './refusal.ts';
import {
  anyOf,
  constant,
  isConstant,
  keptTypeOf,
  machineTypeOf,
  textOf,
  typeOf,
  wideOf,
  type Code,
  type Filling,
  type Term,
  type Type,
} from './terms.ts';

/** What the function being compiled needs from the whole module. */
export interface Linker {
  readonly heap: Heap;
  lookUp(name: string): unknown;
  call(callee: CallableFunction, args: Term[], caller: FunctionFrame): Term;
  callOneOf(callees: unknown[], index: Term, args: Term[]): Code;
}

/** One function being compiled. Its locals and labels carry its number, so that its body can be pasted into others. */
export class FunctionFrame {
  /** With their types. */
  readonly locals = new Map<string, string>();
  readonly returned: Term[] = [];
  /** The type of all that it has been seen to return. */
  result?: Type;
  /** The host calls it, and is given a number whole, as an f64. */
  answersHost = false;
  readonly linker: Linker;
  readonly exit: string;
  /** A call by index that it returns is a jump. Such a function cannot be pasted into another. */
  makesTailCalls = false;
  private readonly id: number;
  private names = 0;

  constructor(linker: Linker, id: number) {
    this.linker = linker;
    this.id = id;
    this.exit = this.newName();
  }

  newName(): string {
    return `$${this.id}.${this.names++}`;
  }

  newLocal(machineType: string): string {
    const local = this.newName();
    this.locals.set(local, machineType);
    return local;
  }

  /** One that can be given this value, and any other of its kind. */
  newVariable(value: Term): Code & { local: string } {
    const type = anyOf(keptTypeOf(value));
    const local = this.newLocal(machineTypeOf(type));
    return { type, local, isVariable: true, code: `(local.get ${local})` };
  }
}

/** The names of one block, and where `break`, `continue` and `throw` go from it. */
export class Scope {
  readonly frame: FunctionFrame;
  readonly jumps: { break?: string; continue?: string; isInTry?: boolean };
  private readonly parent?: Scope;
  private readonly names = new Map<string, Term>();

  constructor(frame: FunctionFrame, parent?: Scope, jumps: Scope['jumps'] = {}) {
    this.frame = frame;
    this.parent = parent;
    this.jumps = { ...parent?.jumps, ...jumps };
  }

  inner(jumps?: Scope['jumps']): Scope {
    return new Scope(this.frame, this, jumps);
  }

  valueOf(name: string): Term {
    return this.names.get(name) ?? this.parent?.valueOf(name) ?? constant(this.frame.linker.lookUp(name));
  }

  /** Puts a value in a new local that never changes. All 64 bits of a number are kept only if a use asks for them. */
  hold(value: Term): [filling: Filling, held: Code] {
    const type = typeOf(value);
    const text = textOf(value);
    const local = this.frame.newLocal(machineTypeOf(type));
    let whole: string | undefined;
    const wide = () => `(local.get ${(whole ??= this.frame.newLocal('i64'))})`;
    const filling = () =>
      `(local.set ${local} ${whole ? `(i32.wrap_i64 (local.tee ${whole} ${wideOf(value)}))` : text})`;
    return [filling, { type, local, wide, code: `(local.get ${local})` }];
  }

  /** Names a value, or the properties of a constant. */
  bind(pattern: Pattern, value: Term): void {
    const bindPart = (part: Pattern, key: string | number) => {
      const found = member(this.frame.linker.heap, value, constant(key));
      if (!('constant' in found)) refuse('Only a constant can be destructured');
      this.bind(part, found);
    };
    if (pattern.type === 'Identifier') this.names.set(pattern.name, value);
    else if (!isConstant(value)) refuse('Only a constant can be destructured');
    else if (pattern.type === 'ArrayPattern') {
      if (!Array.isArray(value.constant)) refuse('Only a constant list can be destructured like one');
      pattern.elements.forEach((element, index) => element && bindPart(element, index));
    } else if (pattern.type === 'ObjectPattern') {
      for (const property of pattern.properties) {
        if (property.type !== 'Property' || property.computed || property.key.type !== 'Identifier')
          refuse('Only plain names can be destructured');
        bindPart(property.value, property.key.name);
      }
    } else refuse(`This syntax (${pattern.type}) cannot be compiled`);
  }
}
