import type { AnyNode, ForOfStatement, SwitchStatement, VariableDeclaration } from 'acorn';
import { expression } from './expressions.ts';
import type { Scope } from './scope.ts';
import { binary, constant, effectOf, isConstant, jumpIf, textOf, type Term } from './terms.ts';

export interface Compiled {
  readonly code: string;
  /** Control never reaches what follows, so that is not compiled. */
  readonly leaves?: boolean;
}

export function sequence(nodes: AnyNode[], scope: Scope): Compiled {
  let code = '';
  for (const node of nodes) {
    const compiled = statement(node, scope);
    code += compiled.code;
    if (compiled.leaves) return { code, leaves: true };
  }
  return { code };
}

export function returning(value: Term | undefined, { frame }: Scope): Compiled {
  if (frame.makesTailCalls && value && textOf(value).startsWith('(call_indirect')) {
    return { code: textOf(value).replace('call', 'return_call'), leaves: true };
  }
  if (!value || (isConstant(value) ? value.constant === undefined : value.empty)) {
    return { code: `${value ? effectOf(value) : ''}(br ${frame.exit})`, leaves: true };
  }
  frame.returned.push(value);
  // A constant that is no number can only be the whole result of a function, which then needs no code.
  const isObject = isConstant(value) && !['number', 'boolean'].includes(typeof value.constant);
  return { code: `(br ${frame.exit}${isObject ? '' : ` ${textOf(value)}`})`, leaves: true };
}

function statement(node: AnyNode | null | undefined, scope: Scope): Compiled {
  if (!node) return { code: '' };
  switch (node.type) {
    case 'BlockStatement':
      return sequence(node.body, scope.inner());
    case 'ExpressionStatement':
      return { code: effectOf(expression(node.expression, scope)) };
    case 'VariableDeclaration':
      return { code: declare(node, scope) };
    case 'ReturnStatement':
      return returning(node.argument ? expression(node.argument, scope) : undefined, scope);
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
      return { code: '(throw $unwind)', leaves: true };
    case 'TryStatement':
      return {
        code: `(try (do ${statement(node.block, scope).code}) (catch $unwind ${statement(node.handler?.body, scope).code}))`,
      };
    default:
      throw new Error(`A ${node.type} cannot be compiled`);
  }
}

function declare({ kind, declarations }: VariableDeclaration, scope: Scope): string {
  const initialisers = declarations.map(({ id, init }) => {
    const value = init ? expression(init, scope) : constant(0);
    const [code, named] = kind === 'const' && isConstant(value) ? ['', value] : scope.hold(value);
    scope.bind(id, named);
    return code;
  });
  return initialisers.join('');
}

function loop(
  node: AnyNode & { type: 'WhileStatement' | 'DoWhileStatement' | 'ForStatement' },
  outer: Scope,
): Compiled {
  const [done, again, next] = [outer.frame.newName(), outer.frame.newName(), outer.frame.newName()];
  const scope = outer.inner({ break: done, continue: next });
  const start = node.type === 'ForStatement' ? statement(node.init, scope).code : '';
  const update = node.type === 'ForStatement' && node.update ? effectOf(expression(node.update, scope)) : '';
  const test = node.test ? expression(node.test, scope) : constant(true);
  const skip = node.type === 'DoWhileStatement' ? '' : jumpIf(test, false, done);
  const body = `(block ${next} ${statement(node.body, scope).code}) ${update} ${jumpIf(test, true, again)}`;
  return { code: `${start}(block ${done} ${skip} (loop ${again} ${body}))` };
}

/** `for...of` goes over a constant, and each pass is compiled for its own item. */
function unrolled({ left, right, body }: ForOfStatement, outer: Scope): Compiled {
  const items = expression(right, outer);
  if (!isConstant(items) || left.type !== 'VariableDeclaration')
    throw new Error('for...of needs a constant list');
  const done = outer.frame.newName();
  const passes = [...(items.constant as unknown[])].map((item) => {
    const scope = outer.inner({ break: done, continue: outer.frame.newName() });
    scope.bind(left.declarations[0].id, constant(item));
    return `(block ${scope.jumps.continue} ${statement(body, scope).code})`;
  });
  return { code: `(block ${done} ${passes.join('')})` };
}

function selection({ discriminant, cases }: SwitchStatement, outer: Scope): Compiled {
  const done = outer.frame.newName();
  const scope = outer.inner({ break: done });
  const subject = expression(discriminant, scope);
  const keys = cases.map(({ test }) => test && (expression(test, scope) as { constant: number }).constant);
  const caseOf = (key: unknown) => keys.indexOf(keys.includes(key as number) ? (key as number) : null);

  if (isConstant(subject)) {
    const first = caseOf(subject.constant);
    const { code, leaves } = sequence(
      first < 0 ? [] : cases.slice(first).flatMap((one) => one.consequent),
      scope,
    );
    return code.includes(`(br ${done})`) ? { code: `(block ${done} ${code})` } : { code, leaves };
  }

  const labels = cases.map(() => scope.frame.newName());
  const numbers = keys.filter((key) => typeof key === 'number');
  const [low, high] = [Math.min(...numbers), Math.max(...numbers)];
  const targets = Array.from({ length: high - low + 2 }, (_, index) => labels[caseOf(low + index)] ?? done);
  const jump = `(br_table ${targets.join(' ')} ${textOf(binary('-', subject, constant(low)))})`;
  const nested = cases.reduce(
    (inner, { consequent }, index) => `(block ${labels[index]} ${inner}) ${sequence(consequent, scope).code}`,
    jump,
  );
  return { code: `(block ${done} ${nested})` };
}
