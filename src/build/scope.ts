import type { Pattern } from 'acorn';
import type { Heap } from './heap.ts';
import { constant, isConstant, textOf, typeOf, type Code, type Term } from './terms.ts';

/** What the function being compiled needs from the whole module. */
export interface Linker {
  readonly heap: Heap;
  lookUp(name: string): unknown;
  call(callee: CallableFunction, args: Term[], caller: FunctionFrame): Term;
  callOneOf(callees: CallableFunction[], index: Term, args: Term[]): Term;
}

/** One function being compiled. Its locals and labels carry its number, so that its body can be pasted into others. */
export class FunctionFrame {
  /** With their types. */
  readonly locals = new Map<string, string>();
  readonly returned: Term[] = [];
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

  /** One that can hold such a value. */
  newLocal(value: Term): Code & { local: string } {
    const local = this.newName();
    this.locals.set(local, typeOf(value));
    const { like, vector }: Partial<Code> = isConstant(value) ? {} : value;
    return { local, like, vector, code: `(local.get ${local})` };
  }
}

/** The names of one block, and where `break` and `continue` go from it. */
export class Scope {
  readonly frame: FunctionFrame;
  readonly jumps: { break?: string; continue?: string };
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

  /** Puts a value in a new local: the code that does so, and the local. */
  hold(value: Term): [code: string, held: Code] {
    const held = this.frame.newLocal(value);
    return [`(local.set ${held.local} ${textOf(value)})`, held];
  }

  /** Names a value, or the properties of a constant. */
  bind(pattern: Pattern, value: Term): void {
    if (pattern.type === 'Identifier') return void this.names.set(pattern.name, value);
    const object = isConstant(value) && this.frame.linker.heap.addressOfRecord(value.constant) === undefined;
    if (!object) throw new Error('Only a constant can be destructured');
    const parts = value.constant as Record<string | number, unknown>;
    if (pattern.type === 'ArrayPattern') {
      pattern.elements.forEach((element, index) => element && this.bind(element, constant(parts[index])));
    } else if (pattern.type === 'ObjectPattern') {
      for (const property of pattern.properties) {
        if (property.type !== 'Property' || property.key.type !== 'Identifier')
          throw new Error('Unsupported pattern');
        this.bind(property.value, constant(parts[property.key.name]));
      }
    } else throw new Error(`A ${pattern.type} cannot be compiled`);
  }
}
