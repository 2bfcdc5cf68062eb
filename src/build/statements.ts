import type { AnyNode, ForOfStatement, SwitchStatement, TryStatement, VariableDeclaration } from 'acorn';
import { jumpIf } from './conditions.ts';
import { expression } from './expressions.ts';
import { binary } from './operators.ts';
import { member } from './places.ts';
import { INT32, isInt32, isWithin } from './ranges.ts';
import { at, refuse } from './refusal.ts';
import type { Scope } from './scope.ts';
import {
  constant,
  effectOf,
  either,
  hasValue,
  isConstant,
  isOnlyForBuild,
  keptTypeOf,
  rangeOf,
  textOf,
  typeOf,
  wideOf,
  type Filling,
  type Term,
} from './terms.ts';

export interface Compiled {
  readonly code: string;
  /** Control never reaches what follows, so that is not compiled. */
  readonly leaves?: boolean;
}

/** A `switch` is a table with an entry for each number from its least case to its greatest. */
const LONGEST_SWITCH = 4096;

/** Last first, since filling one local can ask more of an earlier one. */
const joined = (parts: Filling[]) => parts.reduceRight((rest, part) => part() + rest, '');
const jumpsTo = (label: string, code: string) => code.includes(`(br ${label})`);

export function sequence(nodes: AnyNode[], scope: Scope): Compiled {
  const parts: Filling[] = [];
  for (const node of nodes) {
    if (node.type === 'VariableDeclaration') {
      parts.push(...declare(node, scope));
      continue;
    }
    const { code, leaves } = statement(node, scope);
    parts.push(() => code);
    if (leaves) return { code: joined(parts), leaves };
  }
  return { code: joined(parts) };
}

export function returning(value: Term, { frame, jumps }: Scope): Compiled {
  frame.returned.push(value);
  // The linker sees to it that such a constant is all that the function does, which then needs no code.
  if (isOnlyForBuild(value) && !frame.answersHost) return { code: `(br ${frame.exit})`, leaves: true };
  const isForHost = frame.answersHost && hasValue(typeOf(value));
  const type = isForHost || !hasValue(typeOf(value)) ? typeOf(value) : keptTypeOf(value);
  frame.result = frame.result ? either(frame.result, type) : type;
  if (frame.answersHost && !['number', 'boolean', 'nothing'].includes(frame.result.kind))
    refuse('An exported function must always give a number, always a boolean, or nothing');
  if (hasValue(type)) {
    const text = isForHost ? `(f64.convert_i64_s ${wideOf(value)})` : textOf(value);
    return { code: `(br ${frame.exit} ${text})`, leaves: true };
  }
  const effect = effectOf(value);
  // A jump would leave the `catch` behind.
  const isJump = frame.makesTailCalls && !jumps.isInTry && effect.startsWith('(call_indirect');
  return {
    code: isJump ? effect.replace('call', 'return_call') : `${effect}(br ${frame.exit})`,
    leaves: true,
  };
}

function statement(node: AnyNode | null | undefined, scope: Scope): Compiled {
  return node ? at(node, () => translate(node, scope)) : { code: '' };
}

function translate(node: AnyNode, scope: Scope): Compiled {
  switch (node.type) {
    case 'EmptyStatement':
      return { code: '' };
    case 'BlockStatement':
      return sequence(node.body, scope.inner());
    case 'ExpressionStatement':
      return { code: effectOf(expression(node.expression, scope)) };
    case 'ReturnStatement':
      return returning(node.argument ? expression(node.argument, scope) : constant(undefined), scope);
    // Neither has a label, since a LabeledStatement is refused.
    case 'BreakStatement':
      return { code: `(br ${scope.jumps.break})`, leaves: true };
    case 'ContinueStatement':
      return { code: `(br ${scope.jumps.continue})`, leaves: true };
    case 'IfStatement': {
      const test = expression(node.test, scope);
      if (isConstant(test)) return statement(test.constant ? node.consequent : node.alternate, scope);
      const [yes, no] = [statement(node.consequent, scope), statement(node.alternate, scope)];
      const [done, otherwise] = [scope.frame.newName(), scope.frame.newName()];
      const first = `(block ${otherwise} ${jumpIf(test, false, otherwise)} ${yes.code} (br ${done}))`;
      return { code: `(block ${done} ${first} ${no.code})`, leaves: yes.leaves && no.leaves };
    }
    case 'WhileStatement':
    case 'DoWhileStatement':
    case 'ForStatement':
      return loop(node, scope);
    case 'ForOfStatement':
      return unrolled(node, scope);
    case 'SwitchStatement':
      return selection(node, scope);
    // Nothing is carried by a throw: it only unwinds.
    case 'ThrowStatement':
      return { code: `${effectOf(expression(node.argument, scope))}(throw $unwind)`, leaves: true };
    case 'TryStatement':
      return attempt(node, scope);
    default:
      return refuse(`This syntax (${node.type}) cannot be compiled`);
  }
}

function declare({ kind, declarations }: VariableDeclaration, scope: Scope): Filling[] {
  return declarations.flatMap((node) =>
    at(node, () => {
      if (kind !== 'const' && kind !== 'let') refuse(`A ${kind} cannot be compiled`);
      const value = expression(node.init ?? refuse('A let needs a first value'), scope);
      if (kind === 'let') {
        const variable = scope.frame.newVariable(value);
        scope.bind(node.id, variable);
        return [() => `(local.set ${variable.local} ${textOf(value)})`];
      }
      const [filling, named] = isConstant(value) ? [undefined, value] : scope.hold(value);
      scope.bind(node.id, named);
      return filling ?? [];
    }),
  );
}

function attempt({ block, handler, finalizer }: TryStatement, scope: Scope): Compiled {
  if (finalizer || !handler) return refuse('A finally cannot be compiled');
  if (handler.param) at(handler, () => refuse('A catch cannot name what was thrown'));
  const tried = statement(block, scope.inner({ isInTry: true }));
  const caught = statement(handler.body, scope);
  return {
    code: `(try (do ${tried.code}) (catch $unwind ${caught.code}))`,
    leaves: tried.leaves && caught.leaves,
  };
}

function loop(
  node: AnyNode & { type: 'WhileStatement' | 'DoWhileStatement' | 'ForStatement' },
  outer: Scope,
): Compiled {
  const [done, again, next] = [outer.frame.newName(), outer.frame.newName(), outer.frame.newName()];
  const scope = outer.inner({ break: done, continue: next });
  const effect = (part?: AnyNode | null) => (part ? effectOf(expression(part, scope)) : '');
  const { init, update } = node.type === 'ForStatement' ? node : {};
  const start = init?.type === 'VariableDeclaration' ? declare(init, scope) : [() => effect(init)];
  const step = effect(update);
  const test = node.test ? expression(node.test, scope) : constant(true);
  const skip = node.type === 'DoWhileStatement' ? '' : jumpIf(test, false, done);
  const body = `(block ${next} ${statement(node.body, scope).code}) ${step} ${jumpIf(test, true, again)}`;
  const isEndless = isConstant(test) && Boolean(test.constant) && !jumpsTo(done, body);
  return { code: `${joined(start)}(block ${done} ${skip} (loop ${again} ${body}))`, leaves: isEndless };
}

/** `for...of` goes over a constant, and each pass is compiled for its own item. */
function unrolled({ left, right, body }: ForOfStatement, outer: Scope): Compiled {
  const list = expression(right, outer);
  if (!isConstant(list) || !Array.isArray(list.constant)) return refuse('for...of needs a constant list');
  if (left.type !== 'VariableDeclaration' || left.kind !== 'const') return refuse('for...of needs a const');
  const done = outer.frame.newName();
  const passes = Array.from(list.constant, (_, index) => {
    const scope = outer.inner({ break: done, continue: outer.frame.newName() });
    scope.bind(left.declarations[0].id, member(outer.frame.linker.heap, list, constant(index)) as Term);
    return `(block ${scope.jumps.continue} ${statement(body, scope).code})`;
  });
  return { code: `(block ${done} ${passes.join('')})` };
}

function selection({ discriminant, cases }: SwitchStatement, outer: Scope): Compiled {
  const done = outer.frame.newName();
  const scope = outer.inner({ break: done });
  const subject = expression(discriminant, scope);
  const keys = cases.map((one) =>
    at(one, () => {
      if (one.consequent.some(({ type }) => type === 'VariableDeclaration'))
        refuse('A case that declares names needs braces');
      if (!one.test) return undefined;
      const key = expression(one.test, scope);
      if (!isConstant(key)) return refuse('A case must be a constant');
      return isConstant(subject) || isInt32(key.constant) ? key : refuse('A case must be a 32-bit integer');
    }),
  );
  const byDefault = keys.indexOf(undefined);
  const caseOf = (value: unknown) => {
    const found = keys.findIndex((key) => key && key.constant === value);
    return found < 0 ? byDefault : found;
  };

  if (isConstant(subject)) {
    const first = caseOf(subject.constant);
    const { code, leaves } = sequence(
      first < 0 ? [] : cases.slice(first).flatMap((one) => one.consequent),
      scope,
    );
    return jumpsTo(done, code) ? { code: `(block ${done} ${code})` } : { code, leaves };
  }

  if (subject.type.kind !== 'number' || !isWithin(rangeOf(subject), INT32))
    refuse('A switch needs a number that is sure to fit in 32 signed bits: write | 0');
  const numbers = keys.flatMap((key) => (key ? [key.constant as number] : []));
  const low = Math.min(...numbers);
  const span = Math.max(...numbers) - low;
  if (span < 0 || span >= LONGEST_SWITCH)
    refuse(`A switch needs cases within ${LONGEST_SWITCH} of each other`);
  const labels = cases.map(() => scope.frame.newName());
  const targets = Array.from({ length: span + 2 }, (_, index) => labels[caseOf(low + index)] ?? done);
  const jump = `(br_table ${targets.join(' ')} ${textOf(binary('-', subject, constant(low)))})`;
  const bodies = cases.map(({ consequent }) => sequence(consequent, scope));
  const nested = bodies.reduce((inner, { code }, index) => `(block ${labels[index]} ${inner}) ${code}`, jump);
  const leaves = byDefault >= 0 && bodies.at(-1)?.leaves && !jumpsTo(done, nested);
  return { code: `(block ${done} ${nested})`, leaves };
}
