/** Compiles each function once for every set of constant arguments, and pastes the small ones into their callers. */
import type { Specialised } from '../core/declare.ts';
import { expression } from './expressions.ts';
import { Heap } from './heap.ts';
import { load, member, type MemoryPlace } from './places.ts';
import { syntaxOf, type ModuleGraph } from './modules.ts';
import { FunctionFrame, Scope, type Linker } from './scope.ts';
import { returning, sequence } from './statements.ts';
import {
  apply,
  constant,
  isConstant,
  isVector,
  jumpIf,
  textOf,
  typeOf,
  type Constant,
  type Term,
} from './terms.ts';

/** In instructions. It takes in an operand's whole access, since Node 20 does no inlining of its own. */
const INLINE_LIMIT = 340;

interface Version {
  readonly name: string;
  readonly parameters: string[];
  readonly frame: FunctionFrame;
  /** Absent while it is being compiled. */
  body?: string;
  inline?: boolean;
  /** Its result, if that is all that it does. */
  folded?: Constant;
  /** Its result, if it is a single expression. */
  expression?: Term;
}

const hasResult = ({ frame }: Version) => frame.returned.length > 0;
const resultOf = (version: Version) =>
  hasResult(version) ? `(result ${typeOf(version.frame.returned[0])})` : '';
const unknowns = (count: number): Term[] => Array.from({ length: count }, () => ({ code: '' }));

function unwrap(callee: CallableFunction): Specialised {
  if (!('general' in callee)) return { general: callee, fixed: [] };
  const outer = callee as unknown as Specialised;
  const { general, fixed } = unwrap(outer.general);
  return { general, fixed: [...fixed, ...outer.fixed] };
}

export class ModuleLinker implements Linker {
  readonly heap: Heap;
  readonly lookUp: (name: string) => unknown;
  private readonly versions = new Map<string, Version>();
  private readonly identities = new Map<unknown, number>();
  private readonly called = new Set<Version>();
  private readonly table: Version[] = [];
  private readonly indexes = new Map<CallableFunction[], Uint16Array>();

  constructor(modules: ModuleGraph) {
    const known = new Map<string, unknown>();
    this.heap = new Heap(modules);
    this.lookUp = (name) => (known.has(name) ? known : known.set(name, modules.lookUp(name))).get(name);
  }

  call(callee: CallableFunction, args: Term[], caller: FunctionFrame): Term {
    const version = this.versionOf(callee, args);
    if (args.every(isConstant) && version.folded) return version.folded;
    const passed = args.filter((arg) => !isConstant(arg));
    const result = { empty: !hasResult(version), vector: isVector(version.frame.returned[0]) };
    if (!version.inline) {
      this.called.add(version);
      return { ...apply(`call ${version.name}`, ...passed), ...result };
    }
    version.frame.locals.forEach((type, local) => caller.locals.set(local, type));
    // All arguments are computed before any is stored, since one of them may paste in this same function.
    const stores = version.parameters.map((local) => `(local.set ${local})`).reverse();
    const entry = [...passed.map(textOf), ...stores].join('');
    const { expression } = version;
    const jump = expression && ((truth: boolean, label: string) => entry + jumpIf(expression, truth, label));
    return { code: `(block ${resultOf(version)} ${entry} ${version.body})`, ...result, jump };
  }

  callOneOf(callees: CallableFunction[], index: Term, args: Term[]): Term {
    let slots = this.indexes.get(callees);
    if (!slots) {
      slots = new Uint16Array(callees.length);
      this.indexes.set(callees, slots);
      const places = new Map(
        [...new Set(callees)].map((callee) => [callee, this.addToTable(callee, args.length)]),
      );
      slots.set(callees.map((callee) => places.get(callee) as number));
    }
    const slot = load(member(this.heap, constant(slots), index) as MemoryPlace);
    return { ...apply(`call_indirect ${'(param i32)'.repeat(args.length)}`, ...args, slot), empty: true };
  }

  export(name: string, callee: CallableFunction): string {
    const version = this.versionOf(callee, unknowns(callee.length));
    this.called.add(version);
    return `(export "${name}" (func ${version.name}))`;
  }

  /** The functions that something calls, and the table for calls by index. */
  definitions(): string[] {
    const functions = [...this.called].map((version) => {
      const { name, parameters, frame, body } = version;
      const locals = [...frame.locals.keys()].filter((local) => !parameters.includes(local));
      const declared = (kind: string, names: string[]) =>
        names.map((local) => `(${kind} ${local} ${frame.locals.get(local)})`).join('');
      return `(func ${name} ${declared('param', parameters)} ${resultOf(version)} ${declared('local', locals)} ${body})`;
    });
    return [`(table funcref (elem ${this.table.map(({ name }) => name).join(' ')}))`, ...functions];
  }

  private addToTable(callee: CallableFunction, argumentCount: number): number {
    const version = this.versionOf(callee, unknowns(argumentCount));
    if (hasResult(version)) throw new Error('A function that is called by index cannot have a result');
    this.called.add(version);
    return this.table.includes(version) ? this.table.indexOf(version) : this.table.push(version) - 1;
  }

  private identify(value: unknown): number {
    if (!this.identities.has(value)) this.identities.set(value, this.identities.size);
    return this.identities.get(value) as number;
  }

  private versionOf(callee: CallableFunction, given: Term[]): Version {
    const { general, fixed } = unwrap(callee);
    const args = [...fixed.map(constant), ...given];
    const traits = args.map((arg) =>
      isConstant(arg) ? this.identify(arg.constant) : `${typeOf(arg)} ${this.identify(arg.like)}`,
    );
    const key = [this.identify(general), ...traits].join();
    const known = this.versions.get(key);
    if (known) return known;

    const frame = new FunctionFrame(this, this.versions.size);
    const parameters: string[] = [];
    const values = args.map((arg) => {
      if (isConstant(arg)) return arg;
      const parameter = frame.newLocal(arg);
      parameters.push(parameter.local);
      return parameter;
    });
    const version = { name: `$${general.name}.${this.versions.size}`, parameters, frame };
    this.versions.set(key, version);
    try {
      compile(version, general, values);
    } catch (error) {
      (error as Error).message += `\n  in ${general.name}`;
      throw error;
    }
    return version;
  }
}

function compile(version: Version, source: CallableFunction, args: Term[]): void {
  const { params, body } = syntaxOf(source);
  const { frame } = version;
  const scope = new Scope(frame);
  params.forEach((pattern, index) => {
    const hasDefault = pattern.type === 'AssignmentPattern';
    const value = args[index] ?? (hasDefault ? expression(pattern.right, scope) : constant(undefined));
    scope.bind(hasDefault ? pattern.left : pattern, value);
  });
  const isBlock = body.type === 'BlockStatement';
  const says = (directive: string) =>
    isBlock && body.body.some((node) => 'directive' in node && node.directive === directive);
  frame.makesTailCalls = says('tail calls');
  const { code } = isBlock ? sequence(body.body, scope) : returning(expression(body, scope), scope);

  const [first] = frame.returned;
  if (first && isConstant(first) && code.startsWith(`(br ${frame.exit}`)) version.folded = first;
  const statements = isBlock ? body.body.filter((node) => !('directive' in node)) : [];
  if (!isBlock || statements[0]?.type === 'ReturnStatement') version.expression = first;
  version.body = `(block ${frame.exit} ${resultOf(version)} ${code} ${hasResult(version) ? '(unreachable)' : ''})`;
  const isSmall = code.split(/\((?!block|br |local)/).length <= INLINE_LIMIT;
  version.inline = says('inline') || (isSmall && !says('out of line') && !frame.makesTailCalls);
}
