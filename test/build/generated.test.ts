/** Random programs, in and around the subset. They do the programmer's duties: no kept sum overflows, no index strays. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { attempt, EDGES } from './programs.ts';

const PROGRAMS = Number(process.env.PROGRAMS ?? 120);

const CONSTANTS = [...EDGES, 2 ** 31, 2 ** 32 - 1, 2 ** 32, -(2 ** 31) - 1].map((value) => `(${value})`);
const ARITHMETIC = '+ + - - & | ^ << >> >>> >>>'.split(' ');
const ORDERS = '< <= > >= === !=='.split(' ');

/** `dice` are the random numbers. When they run out, each choice is the first and simplest. */
function programOf(dice) {
  const rolls = dice.values();
  const roll = (sides) => (rolls.next().value ?? 0) % sides;
  const pick = (items) => items[roll(items.length)];
  const oneOf = (...makers) => pick(makers)();
  const seldom = () => roll(70) === 69;
  let names = ['a', 'b'];
  let count = 0;

  const index = (depth, mask = 3) => `${number(depth)} & ${mask}`;
  const kept = (depth) => (seldom() ? pick(['a >>> 0', '0x80000000', 'a < b']) : `${number(depth)} | 0`);
  const place = (depth) =>
    oneOf(
      () => `${pick(['bytes', 'words', 'longs'])}[${index(depth)}]`,
      () => pick(['s.n', `points[${index(depth, 1)}].m`]),
    );
  const doubtful = (depth) =>
    oneOf(
      () => `(${number(depth)} ${pick(['??', '*', '/', '%', '**', '==', ','])} ${number(depth)})`,
      () =>
        pick([
          '0.5',
          'row.late',
          'halves[a & 1]',
          'large[a & 1]',
          'apart[a & 1].n',
          '(s.n = 1)',
          'a++',
          'null',
        ]),
      () => truth(depth),
    );

  function number(depth) {
    if (depth === 0)
      return oneOf(
        () => pick(names),
        () => pick(names),
        () => pick(CONSTANTS),
      );
    const inner = () => number(roll(depth));
    const operation = () => `(${inner()} ${pick(ARITHMETIC)} ${inner()})`;
    if (seldom()) return doubtful(depth - 1);
    return oneOf(
      inner,
      operation,
      operation,
      operation,
      () => `(${inner()} >>> 0)`,
      () => `(${pick(['-', '~'])}${inner()})`,
      () => `(${inner()} * (${inner()} ${pick(['& 255', '>> 28'])}))`,
      () => `(${inner()} % (${inner()} || ${pick([1, -3])}))`,
      () => `Math.trunc(${inner()} / (${inner()} || 1))`,
      () => `Math.${pick(['min', 'max', 'imul'])}(${inner()}, ${inner()})`,
      () => `Math.${pick(['abs', 'clz32'])}(${inner()})`,
      () => `(${truth(depth - 1)} ? ${inner()} : ${inner()})`,
      () => `(${inner()} ${pick(['&&', '||'])} ${inner()})`,
      () => `Number(${truth(depth - 1)})`,
      () => `${pick(['bump', 'far', 'padded'])}(${kept(depth - 1)})`,
      () => place(depth - 1),
      () => `plain[${index(depth - 1)}]`,
    );
  }

  function truth(depth) {
    const comparison = () => `(${number(depth)} ${pick(ORDERS)} ${number(depth)})`;
    if (depth === 0) return oneOf(comparison, comparison, () => 's.flag');
    return oneOf(
      comparison,
      comparison,
      () => `!${number(depth)}`,
      () => `(${truth(depth - 1)} ${pick(['&&', '||', '===', '<'])} ${truth(depth - 1)})`,
      () => `less(${kept(depth - 1)}, ${kept(depth - 1)})`,
    );
  }

  const condition = () =>
    oneOf(
      () => truth(2),
      () => number(2),
    );

  function declaration(keyword, value) {
    const name = `v${count++}`;
    names = [...names, name];
    return `${keyword} ${name} = ${value};`;
  }

  function block(depth) {
    const outer = names;
    const text = Array.from({ length: 1 + roll(3) }, () => statement(depth)).join(' ');
    names = outer;
    return `{ ${text} }`;
  }

  function statement(depth) {
    if (seldom())
      return pick([
        'plain[a & 1] = 5;',
        'counter++;',
        'var old = a;',
        'try { s.n = 3; } finally { s.n = 9; }',
      ]);
    const simple = [
      () => `${pick(['a', 'b', place(1)])} = ${kept(3)};`,
      () => declaration('const', number(3)),
      () => declaration('const', number(2)),
      () => declaration('let', kept(2)),
      () => `${pick(['bytes', 'words', 'longs'])}[${index(1)}] ${pick(['', ...ARITHMETIC])}= ${number(2)};`,
      () => `s.flag = ${truth(2)};`,
      () => `${pick(['void ', `${condition()} && `])}bump(${kept(1)});`,
      () => `mixers[${index(2, 1)}](${kept(2)});`,
      () => `if (${condition()}) return ${number(2)};`,
    ];
    if (depth === 0) return oneOf(...simple);
    const inner = () => block(depth - 1);
    const clause = () => `case ${seldom() ? 'b' : roll(5) - 1}: ${inner()} ${pick(['', 'break;'])}`;
    return oneOf(
      ...simple,
      () => `if (${condition()}) ${inner()} else ${inner()}`,
      () => `for (let i = 0; i < 3; i++) { if (${condition()}) ${pick(['break', 'continue'])}; ${inner()} }`,
      () => `switch (${number(1)} % 4 | 0) { ${clause()} ${pick(['', `default: ${inner()}`])} ${clause()} }`,
      () => `try { odd(${kept(1)}); ${inner()} } catch ${inner()}`,
    );
  }

  return `${statement(2)} ${statement(2)} ${statement(1)} return ${number(4)};`;
}

test(
  "a generated program gives JavaScript's answers or is refused at its line",
  async () => {
    const dice = fc.noBias(fc.array(fc.nat(1e6), { minLength: 600, maxLength: 600 }));
    let accepted = 0;
    for (const body of fc.sample(dice, { seed: 68000, numRuns: PROGRAMS }).map(programOf)) {
      const { refusal, place, compiled, javaScript } = await attempt(body);
      if (refusal) expect(refusal, body).toContain(place);
      else expect(compiled, body).toEqual(javaScript);
      if (!refusal) accepted++;
    }
    expect(accepted / PROGRAMS).toBeGreaterThan(0.5);
    expect(accepted / PROGRAMS).toBeLessThan(0.95);
  },
  1000 * PROGRAMS,
);
